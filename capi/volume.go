package main

// #include "binding.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

func cVolumeDef(def hoverdrive.VolumeDef) C.hoverkit_volume_def {
	return C.hoverkit_volume_def{
		pose: cPose(def.Pose), extent: cVec(def.Size), falloff: C.double(def.Falloff),
		wind: cVec(def.Wind), gust: C.double(def.Gust), gust_rate: C.double(def.GustRate), lift: C.double(def.Lift),
		gravity_scale: C.double(def.GravityScale), all_bodies: C.bool(def.AllBodies), kick: cVec(def.Kick),
	}
}

func defaultVolumeDef() C.hoverkit_volume_def {
	return cVolumeDef(hoverdrive.DefaultVolumeDef(mgl64.Vec3{}))
}

func goVolumeDef(pointer *C.hoverkit_volume_def) hoverdrive.VolumeDef {
	def := read(pointer, "def", defaultVolumeDef())
	return hoverdrive.VolumeDef{
		Pose: goPose(def.pose), Size: goVec(def.extent), Falloff: float64(def.falloff),
		Wind: goVec(def.wind), Gust: float64(def.gust), GustRate: float64(def.gust_rate), Lift: float64(def.lift),
		GravityScale: float64(def.gravity_scale), AllBodies: bool(def.all_bodies), Kick: goVec(def.kick),
	}
}

//export hoverkit_volume_def_default
func hoverkit_volume_def_default(def *C.hoverkit_volume_def) C.hoverkit_status {
	return write(def, "def", defaultVolumeDef())
}

//export hoverkit_volume_add
func hoverkit_volume_add(h C.hoverkit_world, def *C.hoverkit_volume_def, out *C.hoverkit_volume) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		id, err := w.sim.AddVolume(goVolumeDef(def))
		return added(out, id, err)
	})
}

//export hoverkit_volume_get
func hoverkit_volume_get(h C.hoverkit_world, volume C.hoverkit_volume, out *C.hoverkit_volume_def) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		def, err := w.sim.Volume(hoverdrive.VolumeID(volume.id))
		if err == nil {
			recordAt(out, "def").set(0, cVolumeDef(def))
		}
		return err
	})
}

//export hoverkit_volume_set
func hoverkit_volume_set(h C.hoverkit_world, volume C.hoverkit_volume, def *C.hoverkit_volume_def) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.sim.SetVolume(hoverdrive.VolumeID(volume.id), goVolumeDef(def)) })
}

//export hoverkit_volume_remove
func hoverkit_volume_remove(h C.hoverkit_world, volume C.hoverkit_volume) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.sim.RemoveVolume(hoverdrive.VolumeID(volume.id)) })
}
