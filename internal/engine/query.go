package engine

import "github.com/go-gl/mathgl/mgl64"

// SurfaceID is a hash of a surface's name, so it is the same in every world.
// The unnamed surface is 0.
type SurfaceID uint64

// Ray has a unit Direction. It misses a solid that it starts inside, hits a
// triangle from either side, and never slips between triangles that share an
// edge or a corner.
type Ray struct {
	Origin, Direction mgl64.Vec3
	Length            float64
}

// FilterFlags widen or narrow what a query sees.
type FilterFlags uint32

// The FilterFlags.
const (
	SeeSensors FilterFlags = 1 << iota
	SeeLiquids
	// OnlySurfaces makes the listed surfaces the ones seen, not the ones skipped.
	OnlySurfaces
)

// Filter says what a query looks through.
type Filter struct {
	Exclude int32  // a slot, or None
	Ignores uint32 // layers
	// The filter's list is this range of the call's surfaces.
	FirstSurface, SurfaceCount int32
	Flags                      FilterFlags
}

// Fan is a range of rays fixed to one body, which they never hit. A body may
// carry several fans, and their rays may be short or kilometres long.
type Fan struct {
	Body               int32 // None for rays in world coordinates
	FirstRay, RayCount int32
	Filter             Filter
}

// Hit is a query's answer. Of equally near hits the lowest Body wins, and then
// the lowest Part.
type Hit struct {
	Point    mgl64.Vec3 // on the body, in the world
	Normal   mgl64.Vec3 // out of the body, toward the query
	Distance float64
	Body     int32 // None for a miss
	Part     int32 // the triangle or the compound's child; otherwise 0
}
