package main

// #include "binding.h"
import "C"

import "github.com/hoverkit/hoverkit/hoverdrive"

// tell is the whole of a call that a drive cannot refuse.
func tell(h C.hoverkit_drive, work func(*drive)) status {
	return on(h.id, func(d *drive) error {
		work(d)
		return nil
	})
}

//export hoverkit_drive_set_input
func hoverkit_drive_set_input(h C.hoverkit_drive, input *C.hoverkit_input) C.hoverkit_status {
	return tell(h, func(d *drive) { d.SetInput(goInput(&recordAt(input, "input").all()[0])) })
}

//export hoverkit_drive_set_mode
func hoverkit_drive_set_mode(h C.hoverkit_drive, mode C.hoverkit_mode) C.hoverkit_status {
	return on(h.id, func(d *drive) error { return d.SetMode(goMode(mode)) })
}

//export hoverkit_drive_set_height
func hoverkit_drive_set_height(h C.hoverkit_drive, height float64) C.hoverkit_status {
	return on(h.id, func(d *drive) error { return d.SetHeight(height) })
}

//export hoverkit_drive_set_gear
func hoverkit_drive_set_gear(h C.hoverkit_drive, down C.bool) C.hoverkit_status {
	return tell(h, func(d *drive) { d.SetGear(bool(down)) })
}

//export hoverkit_drive_add_energy
func hoverkit_drive_add_energy(h C.hoverkit_drive, energy float64) C.hoverkit_status {
	return on(h.id, func(d *drive) error { return d.AddEnergy(energy) })
}

//export hoverkit_drive_set_settings
func hoverkit_drive_set_settings(h C.hoverkit_drive, from C.hoverkit_settings) C.hoverkit_status {
	return on(h.id, func(d *drive) error { return d.SetSettings(goSettings(from)) })
}

//export hoverkit_drive_get_settings
func hoverkit_drive_get_settings(h C.hoverkit_drive, to C.hoverkit_settings) C.hoverkit_status {
	return tell(h, func(d *drive) { putSettings(to, d.Settings()) })
}

//export hoverkit_drive_get_telemetry
func hoverkit_drive_get_telemetry(h C.hoverkit_drive, body *C.hoverkit_state, out *C.hoverkit_telemetry) C.hoverkit_status {
	return tell(h, func(d *drive) { recordAt(out, "telemetry").set(0, cTelemetry(d.Telemetry(*goState(body)), d.Bank())) })
}

//export hoverkit_drive_get_points
func hoverkit_drive_get_points(h C.hoverkit_drive, body *C.hoverkit_state, out *C.hoverkit_point_state, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		d.points = d.AppendPoints(d.points[:0], goState(body).Pose())
		return putRecords(into(out, capacity, count), d.points, d.names.pointState)
	})
}

//export hoverkit_drive_get_legs
func hoverkit_drive_get_legs(h C.hoverkit_drive, body *C.hoverkit_state, out *C.hoverkit_point_state, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		d.points = d.AppendLegs(d.points[:0], goState(body).Pose())
		return putRecords(into(out, capacity, count), d.points, d.names.pointState)
	})
}

//export hoverkit_drive_get_events
func hoverkit_drive_get_events(h C.hoverkit_drive, out *C.hoverkit_event, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error { return putRecords(into(out, capacity, count), d.Events(), cEvent) })
}

//export hoverkit_drive_reset
func hoverkit_drive_reset(h C.hoverkit_drive) C.hoverkit_status { return tell(h, (*drive).Reset) }

//export hoverkit_drive_change_frame
func hoverkit_drive_change_frame(h C.hoverkit_drive) C.hoverkit_status {
	return tell(h, (*drive).ChangeFrame)
}

//export hoverkit_drive_save
func hoverkit_drive_save(h C.hoverkit_drive, out *C.uint8_t, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		memory := d.State()
		data, err := memory.MarshalBinary()
		return putBytes(into(out, capacity, count), data, err)
	})
}

//export hoverkit_drive_restore
func hoverkit_drive_restore(h C.hoverkit_drive, data *C.uint8_t, count C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		var memory hoverdrive.DriveState
		if err := memory.UnmarshalBinary(array((*byte)(data), count, "bytes")); err != nil {
			return err
		}
		return d.SetState(memory)
	})
}
