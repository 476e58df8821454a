package physics

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// query is the memory that single queries reuse.
type query struct {
	batch    RayBatch
	filter   engine.Filter
	surfaces []engine.SurfaceID
}

// begin readies the filter for a single query.
func (w *World) begin(filter *Filter) error {
	if w.backend == nil {
		return ErrClosed
	}
	w.query.filter, w.query.surfaces = filter.flatten(w.query.surfaces[:0])
	w.query.filter.Exclude = w.slotOrNone(filter.Exclude)
	return nil
}

// CastShape slides a convex or compound shape from a pose by a displacement, in
// metres, without turning it. The hit's Distance is how far it got before it first
// touched something: 0 if it began in overlap.
func (w *World) CastShape(shape Shape, from Pose, displacement mgl64.Vec3, filter Filter) (Hit, error) {
	defer runtime.KeepAlive(w)
	form, pose, err := placeSolid(shape, from)
	if err = cmp.Or(w.begin(&filter), err, checkVector("displacement", displacement, maxDistance)); err != nil {
		return Hit{}, fmt.Errorf("cast shape: %w", err)
	}
	direction, length := Forward, displacement.Len()
	if length > 1e-150 {
		direction = displacement.Mul(1 / length)
	}
	found, err := w.backend.CastShape(form, pose, direction, length, &w.query.filter, w.query.surfaces)
	if err != nil {
		return Hit{}, fmt.Errorf("cast shape: %w", err)
	}
	return w.resolved(found), nil
}

// Overlap finds the bodies that a convex or compound shape intersects, deepest
// first. Each has one hit, whose Distance is minus the depth. The caller owns the
// result.
func (w *World) Overlap(shape Shape, at Pose, filter Filter) ([]Hit, error) {
	defer runtime.KeepAlive(w)
	form, pose, err := placeSolid(shape, at)
	if err = cmp.Or(w.begin(&filter), err); err != nil {
		return nil, fmt.Errorf("overlap: %w", err)
	}
	found, err := w.backend.Overlap(form, pose, &w.query.filter, w.query.surfaces)
	if err != nil {
		return nil, fmt.Errorf("overlap: %w", err)
	}
	return w.sorted(found), nil
}

// ClosestPoint finds the nearest point of any body within reach metres. From
// inside a solid, that is the point itself.
func (w *World) ClosestPoint(point mgl64.Vec3, reach float64, filter Filter) (Hit, error) {
	defer runtime.KeepAlive(w)
	if err := cmp.Or(w.begin(&filter), checkVector("point", point, maxDistance), checkRange("reach", reach, 0, maxDistance)); err != nil {
		return Hit{}, fmt.Errorf("closest point: %w", err)
	}
	found, err := w.backend.ClosestPoint(point, reach, &w.query.filter, w.query.surfaces)
	if err != nil {
		return Hit{}, fmt.Errorf("closest point: %w", err)
	}
	return w.resolved(found), nil
}

func placeSolid(shape Shape, pose Pose) (*engine.Shape, *engine.Pose, error) {
	form, err := formOf(shape)
	if err != nil {
		return nil, nil, err
	}
	if shape.solid().volume == 0 {
		return nil, nil, errors.New("the shape must be convex or a compound, not a plane, mesh or heightfield")
	}
	pose, err = pose.checked()
	return form, (*engine.Pose)(&pose), err
}

func (w *World) resolved(found engine.Hit) (hit Hit) {
	w.resolve(&hit, &found)
	return hit
}

func (w *World) sorted(found []engine.Hit) []Hit {
	var hits []Hit
	for _, hit := range found {
		hits = append(hits, w.resolved(hit))
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), a.Body.Index()-b.Body.Index(), a.Part-b.Part)
	})
	return hits
}
