package goengine

import (
	"math"
	"slices"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// ray is in the world's frame, and holds its nearest hit so far.
type ray struct {
	origin, direction vec
	reach             float64
	normal            vec
	body, part        int32
}

func (r *ray) offer(distance float64, body, part int32) bool {
	nearer := distance < r.reach || distance == r.reach && (r.body == engine.None || body < r.body || body == r.body && part < r.part)
	if distance >= 0 && nearer {
		r.reach, r.body, r.part = distance, body, part
		return true
	}
	return false
}

// caster casts one fan.
type caster struct {
	*world
	carrier  int32
	filter   *engine.Filter
	surfaces []engine.SurfaceID
}

func (w *world) CastFans(fans []engine.Fan, rays []engine.Ray, surfaces []engine.SurfaceID, hits []engine.Hit) error {
	w.broadphase.refresh(w.bodies)
	var buffer [8]ray
	for i := range fans {
		fan := &fans[i]
		c := caster{w, fan.Body, &fan.Filter, surfaces[fan.Filter.FirstSurface:][:fan.Filter.SurfaceCount]}
		for first, end := int(fan.FirstRay), int(fan.FirstRay+fan.RayCount); first < end; first += len(buffer) {
			bundle := buffer[:min(len(buffer), end-first)]
			c.cast(bundle, rays[first:])
			for k := range bundle {
				r, hit := &bundle[k], &hits[first+k]
				r.origin.Plus(r.reach, r.direction).Store(&hit.Point)
				r.normal.Store(&hit.Normal)
				hit.Distance, hit.Body, hit.Part = r.reach, r.body, r.part
			}
		}
	}
	return nil
}

// cast walks the trees once for a bundle of short rays on a body.
func (c *caster) cast(bundle []ray, rays []engine.Ray) {
	const short = 10 // m
	box, together := nowhere, c.carrier != engine.None
	for i := range bundle {
		r := &bundle[i]
		r.origin, r.direction, r.reach, r.body = linear.VecOf(&rays[i].Origin), linear.VecOf(&rays[i].Direction), rays[i].Length, engine.None
		if c.carrier != engine.None {
			on := &c.bodies[c.carrier].frame
			r.origin, r.direction = on.out(r.origin), on.axes.Apply(r.direction)
		}
		end := r.origin.Plus(r.reach, r.direction)
		box.include(r.origin, r.origin)
		box.include(end, end)
		together = together && r.reach < short
	}
	if together {
		c.broadphase.within(&box, func(slot int32) bool { c.against(slot, bundle, &box); return true })
		return
	}
	for i := range bundle {
		visit := func(slot int32) { c.against(slot, bundle[i:i+1], nil) }
		for _, slot := range c.broadphase.planes {
			visit(slot)
		}
		c.broadphase.tree.along(bundle[i].origin, bundle[i].direction, &bundle[i].reach, visit)
	}
}

func (c *caster) seesSurface(surface engine.SurfaceID) bool {
	return slices.Contains(c.surfaces, surface) == (c.filter.Flags&engine.OnlySurfaces != 0)
}

// against tests one body. With a box around the rays, the carrier's cache serves.
func (c *caster) against(slot int32, bundle []ray, box *bounds) {
	if slot == c.carrier || slot == c.filter.Exclude {
		return
	}
	b := &c.bodies[slot]
	switch {
	case b.def.Layers&c.filter.Ignores != 0, b.def.Flags&engine.Liquid != 0 && c.filter.Flags&engine.SeeLiquids == 0:
	case b.mesh != nil:
		c.againstMesh(slot, bundle, box)
	case c.seesSurface(b.def.Surface):
		for i := range bundle {
			r := &bundle[i]
			if distance, normal := b.entry(b.frame.in(r.origin), b.frame.axes.Local(r.direction)); r.offer(distance, slot, 0) {
				r.normal = b.frame.axes.Apply(normal)
			}
		}
	}
}

func (c *caster) againstMesh(slot int32, bundle []ray, box *bounds) {
	const mostCached = 96 // triangles; past this the tree is quicker
	b := &c.bodies[slot]
	var facets []facet
	cached := false
	if box != nil {
		seen := b.frame.of(&frame{box.low.Add(box.high).Times(0.5), unturned})
		local := seen.around(box.high.Sub(box.low).Times(0.5))
		facets, cached = c.bodies[c.carrier].facetsIn(b.mesh, &local, mostCached)
	}
	for i := range bundle {
		r := &bundle[i]
		origin, direction := b.frame.in(r.origin), b.frame.axes.Local(r.direction)
		try := func(t *triangle, part int32) {
			if distance := t.crossing(origin, direction); distance >= 0 && c.seesSurface(b.surfaceOf(part)) && r.offer(distance, slot, part) {
				normal := t.normal()
				r.normal = b.frame.axes.Apply(normal.Times(-sign(normal.Dot(direction))))
			}
		}
		if !cached {
			b.mesh.tree.along(origin, direction, &r.reach, func(part int32) { t := b.mesh.triangle(part); try(&t, part) })
			continue
		}
		span, end := bounds{origin, origin}, origin.Plus(r.reach, direction)
		span.include(end, end)
		for k := range facets {
			if f := &facets[k]; f.overlaps(&span) {
				try(&f.triangle, f.part)
			}
		}
	}
}

func (b *body) surfaceOf(part int32) engine.SurfaceID {
	if len(b.shape.TriangleSurfaces) > 0 {
		if own := b.shape.Surfaces[b.shape.TriangleSurfaces[part]]; own != 0 {
			return own
		}
	}
	return b.def.Surface
}

const miss = -1

// crossing is the distance to the triangle. Its edges are a hair wide, so that
// rounding opens no crack at an edge or a corner.
func (t *triangle) crossing(origin, direction vec) float64 {
	const hair = 1e-9
	ab, ac, from := t.b.Sub(t.a), t.c.Sub(t.a), origin.Sub(t.a)
	p, q := direction.Cross(ac), from.Cross(ab)
	scale := 1 / ab.Dot(p)
	u, v := from.Dot(p)*scale, direction.Dot(q)*scale
	if u >= -hair && v >= -hair && u+v <= 1+hair {
		return ac.Dot(q) * scale
	}
	return miss
}

// entry is where a ray in the body's frame enters it; negative from inside.
func (b *body) entry(origin, direction vec) (distance float64, normal vec) {
	switch b.kind {
	case engine.Plane:
		normal = linear.VecOf(&b.shape.Normal)
		if closing := -direction.Dot(normal); closing > 0 {
			return origin.Dot(normal) / closing, normal
		}
	case engine.Sphere:
		aside := origin.Across(direction)
		if square := b.half.X*b.half.X - aside.Dot(aside); square >= 0 {
			depth := math.Sqrt(square)
			return -origin.Dot(direction) - depth, aside.Plus(-depth, direction).Times(1 / b.half.X)
		}
	default:
		return enterBox(b.half, origin, direction)
	}
	return miss, normal
}

func enterBox(half, origin, direction vec) (enter float64, normal vec) {
	enter, leave := math.Inf(-1), math.Inf(1)
	for axis, unit := range unitAxes {
		from, along, reach := origin.Part(axis), direction.Part(axis), half.Part(axis)
		if along == 0 {
			if math.Abs(from) > reach {
				return miss, normal
			}
			continue
		}
		if near := (-sign(along)*reach - from) / along; near > enter {
			enter, normal = near, unit.Times(-sign(along))
		}
		leave = min(leave, (sign(along)*reach-from)/along)
	}
	if enter > leave {
		return miss, normal
	}
	return enter, normal
}
