// Package scenes loads scene files and runs them: as demos, as tests with
// expectations, or step by step under a viewer or a server. docs/scenes.md is the
// format's reference.
//
// A [Scene] is immutable and holds its assets. It starts any number of runs, on
// any engine and from any goroutine, and [Scene.With] derives a variant without
// loading anything again. [Scene.Run] simulates to the end; [Scene.Start] gives a
// [Run] for the caller to step, read and steer.
//
// Go values here are in SI units with radians, like the rest of the library. What a
// scene file would hold, such as an override or a channel, is in degrees.
package scenes
