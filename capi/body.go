package main

// #include "binding.h"
import "C"

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
)

func defaultBodyDef() C.hoverkit_body_def {
	def := physics.Static(nil)
	return C.hoverkit_body_def{
		state:    state{rotation: quat{w: 1}},
		friction: C.double(def.Friction), restitution: C.double(def.Restitution),
		layers: C.uint32_t(def.Layers), ignores: C.uint32_t(def.Ignores),
	}
}

func goBodyDef(pointer *C.hoverkit_body_def) physics.BodyDef {
	def := read(pointer, "the body's def", defaultBodyDef())
	return physics.BodyDef{
		Shape: goShape(def.shape), Motion: goEnum[physics.Motion](def.motion, "motion"), State: *goState(&def.state),
		Mass: float64(def.mass), CenterOfMass: optional[mgl64.Vec3](def.center_of_mass),
		Friction: float64(def.friction), Restitution: float64(def.restitution), Surface: C.GoString(def.surface),
		Layers: uint32(def.layers), Ignores: uint32(def.ignores),
		Sensor: bool(def.sensor), Liquid: bool(def.liquid), NeverSleeps: bool(def.never_sleeps),
		Attracts: physics.Attraction{Gravity: float64(def.attraction_gravity), Radius: float64(def.attraction_radius)},
		UserData: uint64(def.user_data),
	}
}

//export hoverkit_body_def_default
func hoverkit_body_def_default(def *C.hoverkit_body_def) C.hoverkit_status {
	return write(def, "def", defaultBodyDef())
}

//export hoverkit_body_add
func hoverkit_body_add(h C.hoverkit_world, def *C.hoverkit_body_def, out *C.hoverkit_body) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		id, err := w.AddBody(goBodyDef(def))
		return added(out, id, err)
	})
}

//export hoverkit_body_remove
func hoverkit_body_remove(h C.hoverkit_world, body C.hoverkit_body) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		craft := w.sim.CraftOf(goBody(body))
		if craft == nil {
			return w.RemoveBody(goBody(body))
		}
		if named := w.named(craft); named != nil {
			return named.Remove()
		}
		return w.sim.RemoveCraft(craft)
	})
}

//export hoverkit_body_get_info
func hoverkit_body_get_info(h C.hoverkit_world, body C.hoverkit_body, info *C.hoverkit_body_info) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		id := goBody(body)
		def, defErr := w.BodyDef(id)
		mass, massErr := w.MassProperties(id)
		asleep, sleepErr := w.Asleep(id)
		if err := cmp.Or(defErr, massErr, sleepErr); err != nil {
			return err
		}
		zone, _ := w.sim.ZoneOf(id)
		recordAt(info, "info").set(0, C.hoverkit_body_info{
			motion: C.hoverkit_motion(def.Motion), asleep: C.bool(asleep), is_craft: w.sim.CraftOf(id) != nil,
			chassis: chassisOf(def.Shape, mass), zone: cZone(zone), gravity: cVec(w.sim.GravityOn(id)),
			user_data: C.uint64_t(def.UserData),
		})
		return nil
	})
}

//export hoverkit_body_get_state
func hoverkit_body_get_state(h C.hoverkit_world, body C.hoverkit_body, out *C.hoverkit_state) C.hoverkit_status {
	return on(h.id, func(w *world) (err error) {
		*goState(out), err = w.State(goBody(body))
		return err
	})
}

//export hoverkit_body_set_state
func hoverkit_body_set_state(h C.hoverkit_world, body C.hoverkit_body, to *C.hoverkit_state) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		err := w.SetState(goBody(body), *goState(to))
		if err == nil {
			w.cut(goBody(body))
		}
		return err
	})
}

//export hoverkit_body_set_velocity
func hoverkit_body_set_velocity(h C.hoverkit_world, body C.hoverkit_body, velocity, spin C.hoverkit_vec3) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.SetVelocity(goBody(body), goVec(velocity), goVec(spin)) })
}

//export hoverkit_body_apply_force
func hoverkit_body_apply_force(h C.hoverkit_world, body C.hoverkit_body, force, torque C.hoverkit_vec3) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.ApplyForce(goBody(body), goVec(force), goVec(torque)) })
}

//export hoverkit_body_apply_force_at
func hoverkit_body_apply_force_at(h C.hoverkit_world, body C.hoverkit_body, force, point C.hoverkit_vec3) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.ApplyForceAt(goBody(body), goVec(force), goVec(point)) })
}

// applyImpulse tells a craft's drive, which would otherwise take the jump for a steady push.
func (w *world) applyImpulse(id physics.BodyID, impulse, angular mgl64.Vec3) error {
	if craft := w.sim.CraftOf(id); craft != nil {
		return craft.ApplyImpulse(impulse, angular)
	}
	return w.ApplyImpulse(id, impulse, angular)
}

//export hoverkit_body_apply_impulse
func hoverkit_body_apply_impulse(h C.hoverkit_world, body C.hoverkit_body, impulse, angular C.hoverkit_vec3) C.hoverkit_status {
	return on(h.id, func(w *world) error { return w.applyImpulse(goBody(body), goVec(impulse), goVec(angular)) })
}

//export hoverkit_body_apply_impulse_at
func hoverkit_body_apply_impulse_at(h C.hoverkit_world, body C.hoverkit_body, impulse, point C.hoverkit_vec3) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		craft := w.sim.CraftOf(goBody(body))
		if craft == nil {
			return w.ApplyImpulseAt(goBody(body), goVec(impulse), goVec(point))
		}
		arm := goVec(point).Sub(craft.State().Pose().Transform(craft.Chassis().CenterOfMass))
		return craft.ApplyImpulse(goVec(impulse), arm.Cross(goVec(impulse)))
	})
}

func staleAt(index int) error { return fmt.Errorf("bodies[%d]: %w", index, physics.ErrStale) }

//export hoverkit_bodies_get_states
func hoverkit_bodies_get_states(h C.hoverkit_world, bodies *C.hoverkit_body, count C.size_t, states *C.hoverkit_state) C.hoverkit_status {
	return on(h.id, func(w *world) (err error) {
		out := array(cast[physics.State](states), count, "states")
		for i, body := range array(bodies, count, "bodies") {
			if out[i], err = w.State(goBody(body)); err != nil {
				return staleAt(i)
			}
		}
		return nil
	})
}

//export hoverkit_bodies_get_poses
func hoverkit_bodies_get_poses(h C.hoverkit_world, bodies *C.hoverkit_body, count C.size_t, poses *C.hoverkit_pose) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		out := array(cast[physics.Pose](poses), count, "poses")
		for i, body := range array(bodies, count, "bodies") {
			now, err := w.State(goBody(body))
			if err != nil {
				return staleAt(i)
			}
			out[i].Position, out[i].Rotation = now.Position, now.Rotation
		}
		return nil
	})
}

//export hoverkit_bodies_interpolate
func hoverkit_bodies_interpolate(h C.hoverkit_world, bodies *C.hoverkit_body, count C.size_t, fraction float64, banked C.bool, poses *C.hoverkit_pose) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		if !(fraction >= 0 && fraction <= 1) {
			return fmt.Errorf("the fraction is %g; it must be from 0 to 1", fraction)
		}
		if w.picture == nil {
			w.picture = view.NewPicture(w.sim)
		}
		place := (*view.Picture).Pose
		if banked {
			place = (*view.Picture).ModelPose
		}
		out := array(cast[physics.Pose](poses), count, "poses")
		for i, body := range array(bodies, count, "bodies") {
			var alive bool
			if out[i], alive = place(w.picture, goBody(body), fraction); !alive {
				return staleAt(i)
			}
		}
		return nil
	})
}
