// Package view turns a Sim's substeps into what a renderer draws: poses at any
// moment between two substeps, a chase camera, and an aim director for mouse flight.
//
// All three advance with the simulation's ticks and are interpolated by the same
// fraction, in the frame of the carrier that a body rides. So camera, model and
// physics are never out of phase, whatever the frame rate.
//
// Everything here belongs to the goroutine that steps the Sim.
package view
