package main

// #include "binding.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

type drive struct {
	*hoverdrive.Drive
	names, filter loans

	rays int // of the last step

	hits    []physics.Hit
	grounds []hoverdrive.Ground
	points  []hoverdrive.PointState
}

func (*drive) kind() string { return "drive" }

func (d *drive) close() {
	d.names.free()
	d.filter.free()
}

func defaultDriveDef() C.hoverkit_drive_def {
	def := hoverdrive.DefaultDriveDef()
	return C.hoverkit_drive_def{chassis: cChassis(def.Chassis), rate: C.double(def.Rate)}
}

func defaultSurroundings() C.hoverkit_surroundings {
	world := defaultWorldDef()
	return C.hoverkit_surroundings{gravity: world.gravity, air_density: world.air_density}
}

func goSurroundings(pointer *C.hoverkit_surroundings) hoverdrive.Surroundings {
	around := readOptional(pointer, "the surroundings", defaultSurroundings())
	return hoverdrive.Surroundings{
		Gravity: goVec(around.gravity), Push: goVec(around.push),
		AirDensity: float64(around.air_density), InZone: bool(around.in_zone),
	}
}

//export hoverkit_drive_def_default
func hoverkit_drive_def_default(def *C.hoverkit_drive_def) C.hoverkit_status {
	return write(def, "def", defaultDriveDef())
}

//export hoverkit_surroundings_default
func hoverkit_surroundings_default(around *C.hoverkit_surroundings) C.hoverkit_status {
	return write(around, "the surroundings", defaultSurroundings())
}

//export hoverkit_drive_create
func hoverkit_drive_create(pointer *C.hoverkit_drive_def, out *C.hoverkit_drive) C.hoverkit_status {
	return create(out, func() (*drive, error) {
		def := readOptional(pointer, "def", defaultDriveDef())
		made, err := hoverdrive.NewDrive(hoverdrive.DriveDef{
			Settings: goSettingsOrDefault(def.settings), Chassis: goChassis(def.chassis),
			Sockets: goSockets(def.sockets, def.socket_count), Rate: float64(def.rate),
		})
		return &drive{Drive: made}, err
	})
}

//export hoverkit_drive_destroy
func hoverkit_drive_destroy(h C.hoverkit_drive) C.hoverkit_status { return destroy[*drive](h.id) }

//export hoverkit_drive_get_rays
func hoverkit_drive_get_rays(h C.hoverkit_drive, body *C.hoverkit_state, around *C.hoverkit_surroundings, out *C.hoverkit_drive_ray, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		now := *goState(body)
		turn := now.Rotation.Normalize()
		return putRecords(into(out, capacity, count), d.Rays(now, goSurroundings(around)), func(r *hoverdrive.Ray) C.hoverkit_drive_ray {
			return C.hoverkit_drive_ray{leg: C.bool(r.Leg), ray: ray{
				origin: cVec(now.Position.Add(turn.Rotate(r.Origin))), direction: cVec(turn.Rotate(r.Direction)), length: C.double(r.Length),
			}}
		})
	})
}

//export hoverkit_drive_get_filter
func hoverkit_drive_get_filter(h C.hoverkit_drive, out *C.hoverkit_filter) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		result, sees := recordAt(out, "filter"), d.Filter()
		filter := C.hoverkit_filter{liquids: C.bool(sees.Liquids), only_surfaces: C.bool(sees.OnlySurfaces)}
		d.filter.free()
		filter.surfaces, filter.surface_count = d.filter.list(sees.Surfaces)
		result.set(0, filter)
		return nil
	})
}

func (d *drive) takeHits(first *C.hoverkit_hit, count C.size_t) []physics.Hit {
	given := recordsAt(first, count, "hits")
	d.hits = d.hits[:0]
	for i := range int(count) {
		var hit physics.Hit
		if h := given.get(i, C.hoverkit_hit{}); h.body.id != 0 {
			hit = physics.Hit{
				Body: goBody(h.body), Distance: float64(h.distance), Normal: goVec(h.normal),
				Velocity: goVec(h.velocity), Surface: C.GoString(h.surface),
			}
		}
		d.hits = append(d.hits, hit)
	}
	return d.hits
}

func (d *drive) takeGrounds(first *C.hoverkit_ground, count C.size_t) []hoverdrive.Ground {
	if first == nil {
		return nil
	}
	given := recordsAt(first, count, "grounds")
	d.grounds = d.grounds[:0]
	for i := range int(count) {
		g := given.get(i, C.hoverkit_ground{})
		d.grounds = append(d.grounds, hoverdrive.Ground{Pose: goPose(g.pose), Mobility: float64(g.mobility), Kinematic: bool(g.kinematic)})
	}
	return d.grounds
}

//export hoverkit_drive_step
func hoverkit_drive_step(h C.hoverkit_drive, body *C.hoverkit_state, pointer *C.hoverkit_surroundings, hits *C.hoverkit_hit, grounds *C.hoverkit_ground, count C.size_t, force, torque *C.hoverkit_vec3) C.hoverkit_status {
	return on(h.id, func(d *drive) (err error) {
		push, twist := cast[mgl64.Vec3](need(force, "force")), cast[mgl64.Vec3](need(torque, "torque"))
		around := goSurroundings(pointer)
		around.Under = d.takeGrounds(grounds, count)
		if *push, *twist, err = d.Step(*goState(body), d.takeHits(hits, count), around); err == nil {
			d.rays = int(count)
		}
		return err
	})
}

//export hoverkit_drive_get_reactions
func hoverkit_drive_get_reactions(h C.hoverkit_drive, first *C.hoverkit_vec3, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(d *drive) error {
		out := array(first, capacity, "forces")
		for i := range min(len(out), d.rays) {
			out[i] = cVec(d.Reaction(i))
		}
		return into(first, capacity, count).finish(d.rays)
	})
}
