package main

// #include "binding.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

func defaultZoneDef() C.hoverkit_zone_def {
	return C.hoverkit_zone_def{margin: C.double(hoverdrive.DefaultZoneDef(mgl64.Vec3{}).Margin)}
}

//export hoverkit_zone_def_default
func hoverkit_zone_def_default(def *C.hoverkit_zone_def) C.hoverkit_status {
	return write(def, "def", defaultZoneDef())
}

//export hoverkit_zone_add
func hoverkit_zone_add(h C.hoverkit_world, carrier C.hoverkit_body, pointer *C.hoverkit_zone_def, out *C.hoverkit_zone) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		def := read(pointer, "def", defaultZoneDef())
		id, err := w.sim.AddZone(goBody(carrier), hoverdrive.ZoneDef{
			Size: goVec(def.extent), Offset: goVec(def.offset), Margin: float64(def.margin),
			Gravity: optional[float64](def.gravity), AirDensity: optional[float64](def.air_density),
		})
		return added(out, id, err)
	})
}

//export hoverkit_zone_remove
func hoverkit_zone_remove(h C.hoverkit_world, zone C.hoverkit_zone) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.sim.RemoveZone(hoverdrive.ZoneID(zone.id)) })
}

//export hoverkit_body_get_local_state
func hoverkit_body_get_local_state(h C.hoverkit_world, body C.hoverkit_body, out *C.hoverkit_state) C.hoverkit_status {
	return on(h.id, func(w *world) (err error) {
		*goState(out), _, err = w.sim.LocalState(goBody(body))
		return err
	})
}
