package main

// #include "binding.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// What a craft and a drive alone have in common.

func goMode(mode C.hoverkit_mode) hoverdrive.Mode { return goEnum[hoverdrive.Mode](mode, "mode") }

func goSockets(first *C.hoverkit_socket, count C.size_t) map[string]mgl64.Vec3 {
	if count == 0 {
		return nil
	}
	sockets := map[string]mgl64.Vec3{}
	for _, socket := range array(first, count, "sockets") {
		name := goString(socket.name, "a socket's name")
		if _, taken := sockets[name]; taken {
			refuse("two sockets are named %q", name)
		}
		sockets[name] = goVec(socket.offset)
	}
	return sockets
}

func goInput(in *C.hoverkit_input) hoverdrive.Input {
	return hoverdrive.Input{
		Throttle: float64(in.throttle), Strafe: float64(in.strafe), Turn: float64(in.turn),
		Lift: float64(in.lift), Pitch: float64(in.pitch), Roll: float64(in.roll),
		Boost: bool(in.boost), Drift: bool(in.drift), Brake: bool(in.brake), Buttons: uint32(in.buttons),
	}
}

func cInput(in hoverdrive.Input) C.hoverkit_input {
	return C.hoverkit_input{
		throttle: C.double(in.Throttle), strafe: C.double(in.Strafe), turn: C.double(in.Turn),
		lift: C.double(in.Lift), pitch: C.double(in.Pitch), roll: C.double(in.Roll),
		boost: C.bool(in.Boost), drift: C.bool(in.Drift), brake: C.bool(in.Brake), buttons: C.uint32_t(in.Buttons),
	}
}

func cTelemetry(t hoverdrive.Telemetry, bank mgl64.Quat) C.hoverkit_telemetry {
	return C.hoverkit_telemetry{
		altitude: C.double(t.Altitude), target_height: C.double(t.TargetHeight),
		speed: C.double(t.Speed), forward_speed: C.double(t.ForwardSpeed),
		lateral_speed: C.double(t.LateralSpeed), vertical_speed: C.double(t.VerticalSpeed),
		g_load: C.double(t.GLoad), mode: C.hoverkit_mode(t.Mode),
		grounded_points: C.int32_t(t.GroundedPoints), landings: C.int32_t(t.Landings), volumes: C.int32_t(t.Volumes),
		grounded: C.bool(t.Grounded), docked: C.bool(t.Docked), flying: C.bool(t.Flying),
		boosting: C.bool(t.Boosting), drifting: C.bool(t.Drifting), braking: C.bool(t.Braking),
		landing_speed: C.double(t.LandingSpeed), energy: C.double(t.Energy), energy_ratio: C.double(t.EnergyRatio),
		thrust: C.double(t.Thrust), drive_thrust: C.double(t.DriveThrust),
		bank_roll: C.double(t.BankRoll), bank_pitch: C.double(t.BankPitch), bank: *cast[quat](&bank),
		gear_extension: C.double(t.GearExtension),
	}
}

func (l *loans) pointState(p *hoverdrive.PointState) C.hoverkit_point_state {
	return C.hoverkit_point_state{
		position: cVec(p.Position), thrust: C.double(p.Thrust), hit: C.bool(p.Hit), body: cBody(p.Body),
		surface: l.text(p.Surface), point: cVec(p.Point), normal: cVec(p.Normal),
		distance: C.double(p.Distance), compression: C.double(p.Compression), force: C.double(p.Force),
	}
}
