package physics

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// Ray misses a solid that it starts inside, hits triangles from either side, and
// never slips between two that share an edge.
type Ray struct {
	Origin    mgl64.Vec3 // m
	Direction mgl64.Vec3 // of any length but zero
	Length    float64    // m
}

// ready is the quick test that nearly every ray passes.
func (r *Ray) ready() bool {
	d := &r.Direction
	return within(&r.Origin, maxDistance) && r.Length >= 0 && r.Length <= maxDistance &&
		math.Abs(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]-1) < 1e-14
}

func (r *Ray) checked() (engine.Ray, error) {
	direction, err := unitVector("Direction", r.Direction)
	return engine.Ray{Origin: r.Origin, Direction: direction, Length: r.Length},
		cmp.Or(checkVector("Origin", r.Origin, maxDistance), err, checkRange("Length", r.Length, 0, maxDistance))
}

// RayBatch gathers rays for one call into the engine. The zero value is ready, and
// a batch that is reused allocates nothing. It serves one goroutine at a time.
type RayBatch struct {
	fans     []engine.Fan
	owners   []fanOwner
	rays     []engine.Ray
	surfaces []engine.SurfaceID
	found    []engine.Hit
	hits     []Hit
	err      error // of the first bad ray
}

// fanOwner keeps a fan's handles until there is a world to look them up in.
type fanOwner struct{ carrier, excluded BodyID }

// Reset empties the batch and keeps its memory.
func (b *RayBatch) Reset() {
	b.fans, b.owners, b.rays, b.surfaces, b.err = b.fans[:0], b.owners[:0], b.rays[:0], b.surfaces[:0], nil
}

// Add copies in rays that are fixed to a body: they are in its shape's frame,
// follow it from cast to cast, and never hit it. With no body they are in the
// world's frame. It returns the index of the first one's hit.
//
// Short rays on a body are by far the cheapest, since the engine remembers what
// lies around it. That never changes an answer.
func (b *RayBatch) Add(on BodyID, filter Filter, rays ...Ray) (first int) {
	first = len(b.rays)
	fan := engine.Fan{FirstRay: int32(first), RayCount: int32(len(rays))}
	fan.Filter, b.surfaces = filter.flatten(b.surfaces)
	b.fans, b.owners = append(roomFor(b.fans, 1), fan), append(roomFor(b.owners, 1), fanOwner{on, filter.Exclude})
	b.rays = roomFor(b.rays, len(rays))
	for i := range rays {
		if rays[i].ready() {
			b.rays = append(b.rays, engine.Ray(rays[i]))
			continue
		}
		ray, err := rays[i].checked()
		if err != nil && b.err == nil {
			b.err = fmt.Errorf("cast ray %d: %w", first+i, err)
		}
		b.rays = append(b.rays, ray)
	}
	return first
}

// CastRays finds the nearest hit of each ray, in the order they were added. The
// batch owns the result until it is cast again. Read-only, so long as batches cast
// at the same time have no rays on the same body.
func (w *World) CastRays(batch *RayBatch) ([]Hit, error) {
	defer runtime.KeepAlive(w)
	if w.backend == nil {
		return nil, ErrClosed
	}
	if batch == nil || len(batch.rays) == 0 {
		return nil, nil
	}
	if batch.err != nil {
		return nil, batch.err
	}
	for i, owner := range batch.owners {
		fan := &batch.fans[i]
		fan.Body, fan.Filter.Exclude = w.slotOrNone(owner.carrier), w.slotOrNone(owner.excluded)
		if fan.Body == engine.None && owner.carrier != 0 {
			return nil, fmt.Errorf("cast ray %d: %w", fan.FirstRay, w.stale(owner.carrier))
		}
	}
	batch.found, batch.hits = resize(batch.found, len(batch.rays)), resize(batch.hits, len(batch.rays))
	if err := w.backend.CastFans(batch.fans, batch.rays, batch.surfaces, batch.found); err != nil {
		return nil, fmt.Errorf("cast rays: %w", err)
	}
	for i := range batch.found {
		w.resolve(&batch.hits[i], &batch.found[i])
	}
	return batch.hits, nil
}

// CastRay finds the nearest hit of one ray. It allocates nothing.
func (w *World) CastRay(ray Ray, filter Filter) (Hit, error) {
	batch := &w.query.batch
	batch.Reset()
	batch.Add(0, filter, ray)
	hits, err := w.CastRays(batch)
	if err != nil {
		return Hit{}, err
	}
	return hits[0], nil
}

// CastRayAll finds where a ray enters each solid and each piece of a compound, and
// every crossing of a mesh or heightfield, nearest first. The caller owns the result.
func (w *World) CastRayAll(ray Ray, filter Filter) ([]Hit, error) {
	defer runtime.KeepAlive(w)
	flat, err := ray.checked()
	if err = cmp.Or(w.begin(&filter), err); err != nil {
		return nil, fmt.Errorf("cast ray: %w", err)
	}
	found, err := w.backend.CastRayAll(&flat, &w.query.filter, w.query.surfaces)
	if err != nil {
		return nil, fmt.Errorf("cast ray: %w", err)
	}
	var hits []Hit
	for _, hit := range w.sorted(found) {
		if !crossedAlready(hits, hit) {
			hits = append(hits, hit)
		}
	}
	return hits, nil
}

// crossedAlready finds the twin of a hit that fell on an edge between triangles.
func crossedAlready(hits []Hit, hit Hit) bool {
	for _, earlier := range slices.Backward(hits) {
		if hit.Distance-earlier.Distance > 1e-6 {
			break
		}
		if earlier.Body == hit.Body {
			return true
		}
	}
	return false
}

// roomFor doubles a list that is too small. Append grows a long one by a quarter at a
// time, which leaves four times its size as garbage.
func roomFor[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return append(make([]T, 0, 2*len(list)+more), list...)
}

func resize[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }
