// Package hoverdrive makes dynamic bodies hover, drive, fly and land.
//
// A [Sim] steps a [physics.World] at a fixed rate and gives each [Craft] in it one
// force and one torque a substep. It also holds what crafts move through: zones,
// which let bodies ride a fast carrier, and influence volumes such as winds and
// boost pads. A [Drive] is the force law alone, for a host with its own physics.
//
// Units are SI and angles are radians. A craft's axes are +X right, +Y up and -Z
// forward. Settings are per unit of mass and inertia, and handle alike from 30 to
// 480 substeps a second. The same calls give the same bits on any number of threads.
//
// A Sim, its crafts and its world serve one goroutine at a time.
package hoverdrive
