package main

// #include "binding.h"
import "C"

import (
	"fmt"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func errNoCraft(body bodyValue) error {
	return handleError(fmt.Sprintf("%v is not a craft of this world", goBody(body)))
}

// onCraft is the whole of a call that works on one craft.
func onCraft(h C.hoverkit_world, body bodyValue, work func(*world, *hoverdrive.Craft) error) status {
	return on(h.id, func(w *world) error {
		craft := w.sim.CraftOf(goBody(body))
		if !craft.Exists() {
			return errNoCraft(body)
		}
		return work(w, craft)
	})
}

// findCrafts refuses the call unless every body is a craft. The world owns the result.
func (w *world) findCrafts(bodies *bodyValue, count C.size_t) []*hoverdrive.Craft {
	w.crafts = w.crafts[:0]
	for i, body := range array(bodies, count, "crafts") {
		craft := w.sim.CraftOf(goBody(body))
		if craft == nil {
			refuse("crafts[%d]: %w", i, errNoCraft(body))
		}
		w.crafts = append(w.crafts, craft)
	}
	return w.crafts
}

// goCraftDef leaves the body to the caller.
func goCraftDef(pointer *C.hoverkit_craft_def) (hoverdrive.CraftDef, *C.hoverkit_body_def) {
	given, def := readOptional(pointer, "def", C.hoverkit_craft_def{}), hoverdrive.DefaultCraftDef()
	def.Settings, def.Mode = goSettingsOrDefault(given.settings), goMode(given.mode)
	def.Sockets = goSockets(given.sockets, given.socket_count)
	return def, given.body
}

//export hoverkit_craft_add
func hoverkit_craft_add(h C.hoverkit_world, pointer *C.hoverkit_craft_def, out *C.hoverkit_body) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		def, body := goCraftDef(pointer)
		if body != nil {
			def.Body = goBodyDef(body)
		}
		craft, err := w.sim.AddCraft(def)
		if err != nil {
			return added(out, physics.BodyID(0), err)
		}
		return added(out, craft.Body(), nil)
	})
}

//export hoverkit_craft_attach
func hoverkit_craft_attach(h C.hoverkit_world, body C.hoverkit_body, pointer *C.hoverkit_craft_def) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		def, _ := goCraftDef(pointer)
		_, err := w.sim.AttachCraft(goBody(body), def)
		return err
	})
}

//export hoverkit_craft_detach
func hoverkit_craft_detach(h C.hoverkit_world, body C.hoverkit_body) C.hoverkit_status {
	return onCraft(h, body, func(w *world, c *hoverdrive.Craft) error { return w.sim.DetachCraft(c) })
}

//export hoverkit_crafts_set_inputs
func hoverkit_crafts_set_inputs(h C.hoverkit_world, bodies *C.hoverkit_body, count C.size_t, first *C.hoverkit_input) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		inputs := recordsAt(first, count, "inputs").all()
		for i, craft := range w.findCrafts(bodies, count) {
			if named := w.named(craft); named == nil {
				craft.SetInput(goInput(&inputs[i]))
			} else if err := named.SetInput(goInput(&inputs[i])); err != nil {
				return err
			}
		}
		return nil
	})
}

//export hoverkit_crafts_get_inputs
func hoverkit_crafts_get_inputs(h C.hoverkit_world, bodies *C.hoverkit_body, count C.size_t, first *C.hoverkit_input) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		out := recordsAt(first, count, "inputs")
		for i, craft := range w.findCrafts(bodies, count) {
			out.set(i, cInput(craft.Input()))
		}
		return nil
	})
}

//export hoverkit_crafts_get_telemetry
func hoverkit_crafts_get_telemetry(h C.hoverkit_world, bodies *C.hoverkit_body, count C.size_t, first *C.hoverkit_telemetry) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		out := recordsAt(first, count, "telemetry")
		for i, craft := range w.findCrafts(bodies, count) {
			out.set(i, cTelemetry(craft.Telemetry(), craft.Bank()))
		}
		return nil
	})
}

//export hoverkit_craft_get_points
func hoverkit_craft_get_points(h C.hoverkit_world, body C.hoverkit_body, out *C.hoverkit_point_state, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return onCraft(h, body, func(w *world, c *hoverdrive.Craft) error {
		w.points = c.AppendPoints(w.points[:0])
		return putRecords(into(out, capacity, count), w.points, w.names.pointState)
	})
}

//export hoverkit_craft_get_legs
func hoverkit_craft_get_legs(h C.hoverkit_world, body C.hoverkit_body, out *C.hoverkit_point_state, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return onCraft(h, body, func(w *world, c *hoverdrive.Craft) error {
		w.points = c.AppendLegs(w.points[:0])
		return putRecords(into(out, capacity, count), w.points, w.names.pointState)
	})
}

//export hoverkit_craft_set_mode
func hoverkit_craft_set_mode(h C.hoverkit_world, body C.hoverkit_body, mode C.hoverkit_mode) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.SetMode(goMode(mode)) })
}

//export hoverkit_craft_toggle_mode
func hoverkit_craft_toggle_mode(h C.hoverkit_world, body C.hoverkit_body) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.ToggleMode() })
}

//export hoverkit_craft_set_height
func hoverkit_craft_set_height(h C.hoverkit_world, body C.hoverkit_body, height float64) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.SetHeight(height) })
}

//export hoverkit_craft_set_gear
func hoverkit_craft_set_gear(h C.hoverkit_world, body C.hoverkit_body, down C.bool) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.SetGear(bool(down)) })
}

//export hoverkit_craft_add_energy
func hoverkit_craft_add_energy(h C.hoverkit_world, body C.hoverkit_body, energy float64) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.AddEnergy(energy) })
}

//export hoverkit_craft_reset
func hoverkit_craft_reset(h C.hoverkit_world, body C.hoverkit_body, to *C.hoverkit_state) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.Reset(*goState(to)) })
}

//export hoverkit_craft_set_settings
func hoverkit_craft_set_settings(h C.hoverkit_world, body C.hoverkit_body, from C.hoverkit_settings) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error { return c.SetSettings(goSettings(from)) })
}

//export hoverkit_craft_get_settings
func hoverkit_craft_get_settings(h C.hoverkit_world, body C.hoverkit_body, to C.hoverkit_settings) C.hoverkit_status {
	return onCraft(h, body, func(_ *world, c *hoverdrive.Craft) error {
		putSettings(to, c.Settings())
		return nil
	})
}
