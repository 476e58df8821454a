package main

// #include "binding.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

type shape struct{ geometry physics.Shape }

func (*shape) kind() string { return "shape" }
func (*shape) close()       {}

func goShape(h C.hoverkit_shape) physics.Shape { return immutable[*shape](h.id).geometry }

func createShape[S physics.Shape](out *C.hoverkit_shape, build func() (S, error)) status {
	return create(out, func() (*shape, error) {
		geometry, err := build()
		return &shape{geometry}, err
	})
}

// createSolid refuses a bad size now, and not when a body first has it.
func createSolid(out *C.hoverkit_shape, solid physics.Shape) status {
	return createShape(out, func() (physics.Shape, error) {
		_, err := physics.MassOf(solid, 1)
		return solid, err
	})
}

//export hoverkit_shape_create_box
func hoverkit_shape_create_box(extent C.hoverkit_vec3, out *C.hoverkit_shape) C.hoverkit_status {
	return createSolid(out, physics.Box{Size: goVec(extent)})
}

//export hoverkit_shape_create_sphere
func hoverkit_shape_create_sphere(radius float64, out *C.hoverkit_shape) C.hoverkit_status {
	return createSolid(out, physics.Sphere{Radius: radius})
}

//export hoverkit_shape_create_capsule
func hoverkit_shape_create_capsule(radius, height float64, out *C.hoverkit_shape) C.hoverkit_status {
	return createSolid(out, physics.Capsule{Radius: radius, Height: height})
}

//export hoverkit_shape_create_cylinder
func hoverkit_shape_create_cylinder(radius, height float64, out *C.hoverkit_shape) C.hoverkit_status {
	return createSolid(out, physics.Cylinder{Radius: radius, Height: height})
}

//export hoverkit_shape_create_plane
func hoverkit_shape_create_plane(normal C.hoverkit_vec3, out *C.hoverkit_shape) C.hoverkit_status {
	return createShape(out, func() (physics.Plane, error) { return physics.Plane{Normal: goVec(normal)}, nil })
}

//export hoverkit_shape_create_hull
func hoverkit_shape_create_hull(points *C.hoverkit_vec3, count C.size_t, out *C.hoverkit_shape) C.hoverkit_status {
	return createShape(out, func() (*physics.Hull, error) {
		return physics.NewHull(array(cast[mgl64.Vec3](points), count, "points"))
	})
}

//export hoverkit_shape_create_compound
func hoverkit_shape_create_compound(children *C.hoverkit_shape, poses *C.hoverkit_pose, count C.size_t, out *C.hoverkit_shape) C.hoverkit_status {
	return createShape(out, func() (*physics.Compound, error) {
		var pieces []physics.Child
		places := array(poses, count, "poses")
		for i, child := range array(children, count, "children") {
			pieces = append(pieces, physics.Child{Shape: goShape(child), Pose: goPose(places[i])})
		}
		return physics.NewCompound(pieces)
	})
}

func meshVertices(def *C.hoverkit_mesh_def) (vertices []mgl64.Vec3) {
	if def.float_vertices == nil {
		return array(cast[mgl64.Vec3](def.vertices), def.vertex_count, "vertices")
	}
	if def.vertices != nil {
		refuse("a mesh has vertices or float_vertices, not both")
	}
	for _, v := range array(cast[[3]float32](def.float_vertices), def.vertex_count, "float_vertices") {
		vertices = append(vertices, mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})
	}
	return vertices
}

//export hoverkit_shape_create_mesh
func hoverkit_shape_create_mesh(pointer *C.hoverkit_mesh_def, out *C.hoverkit_shape) C.hoverkit_status {
	return createShape(out, func() (*physics.Mesh, error) {
		def := read(pointer, "def", C.hoverkit_mesh_def{})
		mesh := physics.MeshDef{
			Vertices:  meshVertices(&def),
			Triangles: array(cast[[3]uint32](def.indexes), def.triangle_count, "indexes"),
			Surfaces:  goStrings(def.surfaces, def.surface_count, "surfaces"),
		}
		if def.surface_indexes != nil {
			mesh.TriangleSurfaces = array((*uint16)(def.surface_indexes), def.triangle_count, "surface_indexes")
		}
		return physics.NewMesh(mesh)
	})
}

//export hoverkit_shape_create_heightfield
func hoverkit_shape_create_heightfield(pointer *C.hoverkit_heightfield_def, out *C.hoverkit_shape) C.hoverkit_status {
	return createShape(out, func() (*physics.Heightfield, error) {
		def := read(pointer, "def", C.hoverkit_heightfield_def{})
		samples := C.size_t(max(def.columns, 0)) * C.size_t(max(def.rows, 0))
		return physics.NewHeightfield(physics.HeightfieldDef{
			Columns: int(def.columns), Rows: int(def.rows), Width: float64(def.width), Depth: float64(def.depth),
			Heights: array((*float64)(def.heights), samples, "heights"),
		})
	})
}

//export hoverkit_shape_destroy
func hoverkit_shape_destroy(h C.hoverkit_shape) C.hoverkit_status { return destroy[*shape](h.id) }

func chassisOf(geometry physics.Shape, mass physics.MassProperties) chassis {
	low, high := geometry.Bounds()
	return cChassis(hoverdrive.Chassis{MassProperties: mass, Low: low, High: high})
}

//export hoverkit_shape_get_chassis
func hoverkit_shape_get_chassis(h C.hoverkit_shape, mass float64, out *C.hoverkit_chassis) C.hoverkit_status {
	return on(h.id, func(s *shape) error {
		properties, err := physics.MassOf(s.geometry, mass)
		if err == nil {
			*need(out, "chassis") = chassisOf(s.geometry, properties)
		}
		return err
	})
}
