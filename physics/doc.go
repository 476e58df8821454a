// Package physics is a 3D rigid-body world: shapes, bodies, joints, queries,
// contacts and snapshots, on the engine of your choice. Get a World from
// bullet.NewWorld or jolt.NewWorld.
//
// # Conventions
//
// Units are SI and angles are radians. Axes are right-handed: +Y is up, +X is
// right and -Z is forward. Vectors are in world axes unless their comment says
// otherwise. A body's position is that of its shape's origin; its velocity is
// that of its centre of mass. A zero quaternion means no rotation, and others
// are normalised. Nothing is damped or capped.
//
// # Errors
//
// A bad definition, a NaN, a stale handle or a closed world gives an error that
// names the cause and leaves the world as it was.
//
// # Goroutines
//
// Shapes are immutable, and any number of worlds and goroutines may share one.
// Worlds are independent of each other. One World serves one goroutine at a
// time, except that methods marked "read-only" may run at once while no other
// method does.
package physics
