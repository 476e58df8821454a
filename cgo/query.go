package cgo

/*
#cgo noescape hk_cast_fans
#cgo nocallback hk_cast_fans
#cgo noescape hk_cast_ray_all
#cgo nocallback hk_cast_ray_all
#cgo noescape hk_cast_shape
#cgo nocallback hk_cast_shape
#cgo noescape hk_overlap
#cgo nocallback hk_overlap
#cgo noescape hk_closest_point
#cgo nocallback hk_closest_point
#include "calls.h"
*/
import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

func (w *world) CastFans(fans []engine.Fan, rays []engine.Ray, surfaces []engine.SurfaceID, hits []engine.Hit) error {
	var failure C.hk_error
	status := C.hk_cast_fans(w.table, w.handle, first[C.hk_fan](fans), C.size_t(len(fans)),
		first[C.hk_ray](rays), first[C.uint64_t](surfaces), first[C.hk_hit](hits), &failure)
	return check(status, &failure)
}

func (w *world) CastRayAll(ray *engine.Ray, filter *engine.Filter, surfaces []engine.SurfaceID) ([]engine.Hit, error) {
	var failure C.hk_error
	var hits C.hk_list
	status := C.hk_cast_ray_all(w.table, w.handle, as[C.hk_ray](ray), as[C.hk_filter](filter),
		first[C.uint64_t](surfaces), &hits, &failure)
	return items[engine.Hit](hits), check(status, &failure)
}

func (w *world) CastShape(shape *engine.Shape, from *engine.Pose, direction mgl64.Vec3, length float64,
	filter *engine.Filter, surfaces []engine.SurfaceID,
) (engine.Hit, error) {
	hit := engine.Hit{Body: engine.None}
	if err := w.holdProbe(shape); err != nil {
		return hit, err
	}
	var failure C.hk_error
	status := C.hk_cast_shape(w.table, w.handle, w.probeHandle, as[C.hk_pose](from), as[C.hk_vec3](&direction),
		C.double(length), as[C.hk_filter](filter), first[C.uint64_t](surfaces), as[C.hk_hit](&hit), &failure)
	return hit, check(status, &failure)
}

func (w *world) Overlap(shape *engine.Shape, pose *engine.Pose, filter *engine.Filter,
	surfaces []engine.SurfaceID,
) ([]engine.Hit, error) {
	if err := w.holdProbe(shape); err != nil {
		return nil, err
	}
	var failure C.hk_error
	var hits C.hk_list
	status := C.hk_overlap(w.table, w.handle, w.probeHandle, as[C.hk_pose](pose), as[C.hk_filter](filter),
		first[C.uint64_t](surfaces), &hits, &failure)
	return items[engine.Hit](hits), check(status, &failure)
}

func (w *world) ClosestPoint(point mgl64.Vec3, reach float64, filter *engine.Filter,
	surfaces []engine.SurfaceID,
) (engine.Hit, error) {
	var failure C.hk_error
	hit := engine.Hit{Body: engine.None}
	status := C.hk_closest_point(w.table, w.handle, as[C.hk_vec3](&point), C.double(reach),
		as[C.hk_filter](filter), first[C.uint64_t](surfaces), as[C.hk_hit](&hit), &failure)
	return hit, check(status, &failure)
}

func (w *world) holdProbe(shape *engine.Shape) error {
	if shape == w.probe {
		return nil
	}
	handle, err := w.backend.acquire(shape)
	if err != nil {
		return err
	}
	if w.probe != nil {
		w.backend.release(w.probe)
	}
	w.probe, w.probeHandle = shape, handle
	return nil
}
