package main

// #include "binding.h"
import "C"

import "github.com/hoverkit/hoverkit/physics"

func goFilter(pointer *C.hoverkit_filter) physics.Filter {
	filter := readOptional(pointer, "filter", C.hoverkit_filter{})
	return physics.Filter{
		Exclude: goBody(filter.exclude), Ignores: uint32(filter.ignores),
		Surfaces:     goStrings(filter.surfaces, filter.surface_count, "the filter's surfaces"),
		OnlySurfaces: bool(filter.only_surfaces), Liquids: bool(filter.liquids), Sensors: bool(filter.sensors),
	}
}

func (l *loans) hit(hit *physics.Hit) C.hoverkit_hit {
	return C.hoverkit_hit{
		body: cBody(hit.Body), distance: C.double(hit.Distance), point: cVec(hit.Point), normal: cVec(hit.Normal),
		velocity: cVec(hit.Velocity), surface: l.text(hit.Surface), part: C.int64_t(hit.Part),
	}
}

func (w *world) putHit(out *C.hoverkit_hit, hit physics.Hit, err error) error {
	if err == nil {
		recordAt(out, "hit").set(0, w.names.hit(&hit))
	}
	return err
}

func (w *world) putHits(out list[C.hoverkit_hit], hits []physics.Hit, err error) error {
	if err != nil {
		return err
	}
	return putRecords(out, hits, w.names.hit)
}

//export hoverkit_world_cast_rays
func hoverkit_world_cast_rays(h C.hoverkit_world, rays *C.hoverkit_ray, count C.size_t, filter *C.hoverkit_filter, out *C.hoverkit_hit) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		results := recordsAt(out, count, "hits")
		w.rays.Reset()
		w.rays.Add(0, goFilter(filter), array(cast[physics.Ray](rays), count, "rays")...)
		hits, err := w.CastRays(&w.rays)
		for i := range hits {
			results.set(i, w.names.hit(&hits[i]))
		}
		return err
	})
}

//export hoverkit_world_cast_ray_all
func hoverkit_world_cast_ray_all(h C.hoverkit_world, along *C.hoverkit_ray, filter *C.hoverkit_filter, out *C.hoverkit_hit, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		hits, err := w.CastRayAll(*cast[physics.Ray](need(along, "ray")), goFilter(filter))
		return w.putHits(into(out, capacity, count), hits, err)
	})
}

//export hoverkit_world_cast_shape
func hoverkit_world_cast_shape(h C.hoverkit_world, solid C.hoverkit_shape, from *C.hoverkit_pose, displacement C.hoverkit_vec3, filter *C.hoverkit_filter, out *C.hoverkit_hit) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		hit, err := w.CastShape(goShape(solid), goPose(*need(from, "from")), goVec(displacement), goFilter(filter))
		return w.putHit(out, hit, err)
	})
}

//export hoverkit_world_overlap
func hoverkit_world_overlap(h C.hoverkit_world, solid C.hoverkit_shape, at *C.hoverkit_pose, filter *C.hoverkit_filter, out *C.hoverkit_hit, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		hits, err := w.Overlap(goShape(solid), goPose(*need(at, "at")), goFilter(filter))
		return w.putHits(into(out, capacity, count), hits, err)
	})
}

//export hoverkit_world_closest_point
func hoverkit_world_closest_point(h C.hoverkit_world, point C.hoverkit_vec3, reach float64, filter *C.hoverkit_filter, out *C.hoverkit_hit) C.hoverkit_status {
	return on(h.id, func(w *world) error {
		hit, err := w.ClosestPoint(goVec(point), reach, goFilter(filter))
		return w.putHit(out, hit, err)
	})
}
