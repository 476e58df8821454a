package physics

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// Filter says what a query looks through. The zero Filter sees every solid body.
type Filter struct {
	Exclude BodyID // a body to look through
	Ignores uint32 // layers to look through
	// Surfaces are looked through, or, with OnlySurfaces, are all that is seen.
	Surfaces     []string
	OnlySurfaces bool
	Liquids      bool // see liquids too
	Sensors      bool // see sensors too
}

// flatten puts the filter's surfaces at the end of a call's list.
func (f *Filter) flatten(surfaces []engine.SurfaceID) (engine.Filter, []engine.SurfaceID) {
	flat := engine.Filter{
		Exclude: engine.None, Ignores: f.Ignores,
		FirstSurface: int32(len(surfaces)), SurfaceCount: int32(len(f.Surfaces)),
		Flags: flag(f.OnlySurfaces, engine.OnlySurfaces) | flag(f.Liquids, engine.SeeLiquids) | flag(f.Sensors, engine.SeeSensors),
	}
	for _, name := range f.Surfaces {
		surfaces = append(surfaces, surfaceID(name))
	}
	return flat, surfaces
}

// slotOrNone treats a body that is gone as no body.
func (w *World) slotOrNone(id BodyID) int32 {
	if w.body(id) == nil {
		return engine.None
	}
	return id.slot()
}

// Hit is what a query found. The zero Hit is a miss.
type Hit struct {
	Body     BodyID
	Distance float64    // m
	Point    mgl64.Vec3 // on the body, m
	Normal   mgl64.Vec3 // of unit length, out of the body and toward the query
	Velocity mgl64.Vec3 // of the body at Point, m/s
	Surface  string
	Part     int // the triangle, or the compound's child; otherwise 0
}

// Found reports whether this is a hit and not a miss.
func (h Hit) Found() bool { return h.Body != 0 }

func (w *World) resolve(hit *Hit, found *engine.Hit) {
	if found.Body == engine.None {
		*hit = Hit{}
		return
	}
	entry := &w.bodies.entries[found.Body]
	hit.Body, hit.Distance, hit.Part = BodyID(entry.handle), found.Distance, int(found.Part)
	linear.VecOf(&found.Point).Store(&hit.Point)
	linear.VecOf(&found.Normal).Store(&hit.Normal)
	if hit.Surface = entry.value.def.Surface; entry.value.mesh != nil {
		hit.Surface = entry.value.surface(found.Part)
	}
	if entry.value.native.Motion == engine.Static {
		hit.Velocity = mgl64.Vec3{}
	} else {
		hit.Velocity = w.velocityAt(found.Body, found.Point)
	}
}
