// Package pilot holds whatever produces a craft's Input: a [Racer] laps a [Line], a
// [Navigator] drives or flies through waypoints, and a [Player] reads keys and
// gamepads through remappable [Bindings].
//
// The autopilots have no powers that a player lacks. They are controllers: add one
// to the craft's Sim, and its state is part of every snapshot. They allocate nothing
// in a substep, and belong to the goroutine that steps the Sim.
package pilot
