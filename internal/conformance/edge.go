package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

func edgeCases() []testCase {
	cases := []testCase{
		{"edge/rolling", 16, rollsSmoothlyOverEdges},
		{"edge/landing", 40, landsWithoutAKick},
		{"edge/scraping-a-wall", 16, scrapesAlongAWall},
		{"edge/kerb-still-stops", 24, realEdgesStillCollide},
		{"edge/ridge-still-deflects", 24, ballMeetsAnOuterEdge},
		{"edge/half-pipe", 8, keepsItsSpeedThroughACurve},
	}
	for _, floor := range []struct {
		name string
		lay  func(*trial) []physics.BodyDef
	}{
		{"mesh", func(t *trial) []physics.BodyDef { return t.tiles(1, meshGround) }},
		{"heightfield", func(t *trial) []physics.BodyDef { return t.tiles(1, fieldGround) }},
		{"seam-of-meshes", func(t *trial) []physics.BodyDef { return t.tiles(4, meshGround) }},
		{"seam-of-heightfields", func(t *trial) []physics.BodyDef { return t.tiles(4, fieldGround) }},
		{"seam-of-boxes", func(t *trial) []physics.BodyDef { return t.tiles(4, boxGround) }},
	} {
		cases = append(cases, testCase{"edge/" + floor.name, 32, func(t *trial) { glides(t, floor.lay(t)) }})
	}
	return cases
}

const floorWidth = 40

// tiles covers the floor with count × count bodies, whose vertices do not all meet.
func (t *trial) tiles(count int, kind groundKind) (tiles []physics.BodyDef) {
	width := floorWidth / float64(count)
	for i := range count * count {
		notes := t.notes
		tile := t.ground(kind, (8+t.IntN(32))/count, width)
		t.notes = notes
		offset := vec{float64(i%count) + 0.5, 0, float64(i/count) + 0.5}.Mul(width).Sub(vec{floorWidth / 2, 0, floorWidth / 2})
		tiles = append(tiles, tile.At(tile.Position.Add(offset)))
	}
	return tiles
}

// slider is a shape that lies steady on a flat floor, with no friction.
func (t *trial) slider() physics.BodyDef {
	width := t.between(0.4, 3)
	def := physics.Dynamic(t.flatTopped(width, width*t.between(0.2, 1)), t.scale("kg", 1, 500))
	def.Rotation = t.heading()
	switch kind := t.IntN(4); {
	case kind == 0:
		def.Shape = physics.Sphere{Radius: width / 2}
	case kind == 1 && t.has(Capsules) && t.has(Cylinders):
		def.Shape = oneOf[physics.Shape](t, physics.Capsule{Radius: width / 4, Height: width},
			physics.Cylinder{Radius: width / 4, Height: width})
		def.Rotation = def.Rotation.Mul(mgl64.QuatRotate(math.Pi/2, physics.Right))
	}
	t.noted(def.Shape)
	return made(def, 0, 0)
}

// The whole scene is turned, gravity too, so that no floor lies along the axes.
func glides(t *trial, floor []physics.BodyDef) {
	frame := oneOf(t, at(vec{}), t.pose(10))
	up := frame.Rotation.Rotate(physics.Up)
	w := t.under(up.Mul(-gravity))
	for _, tile := range floor {
		w.add(placed(tile, frame.Mul(tile.Pose())))
	}
	heading, speed := oneOf(t, physics.Right, t.across(physics.Up)), t.scale("speed", 4, 150)
	def := standing(t.slider().At(heading.Mul(-13)), 0)
	def = moving(placed(def, frame.Mul(def.Pose())), frame.Rotation.Rotate(heading).Mul(speed))
	body := w.add(def)
	w.run(min(26/speed, 2), func() {
		s := w.state(body)
		near("the height", s.Position.Sub(def.Position).Dot(up), 0, 0.005)
		near("the speed", s.Velocity.Dot(def.Velocity)/speed, speed, 0.002*speed)
	})
}

func rollsSmoothlyOverEdges(t *trial) {
	w := t.earth()
	for _, tile := range t.tiles(oneOf(t, 1, 4), meshGround) {
		w.add(tile)
	}
	radius, velocity := t.between(0.15, 1), t.across(physics.Up).Mul(t.scale("speed", 3, 40))
	def := moving(physics.Dynamic(t.noted(physics.Sphere{Radius: radius}), 3), velocity).At(velocity.Normalize().Mul(-13))
	def.Spin = physics.Up.Cross(velocity).Mul(1 / radius)
	ball := w.add(standing(def, 0))
	w.run(min(26/velocity.Len(), 2), func() { near("the height", w.state(ball).Position.Y(), radius, 0.005) })
	nearVec("the velocity", w.state(ball).Velocity, velocity, 0.01*velocity.Len())
}

// With no friction, a flat floor can push only upward, however the body strikes it.
func landsWithoutAKick(t *trial) {
	w := t.earth()
	for _, tile := range t.tiles(oneOf(t, 1, 4), meshGround) {
		w.add(tile)
	}
	along := t.across(physics.Up).Mul(t.scale("speed", 3, 50))
	def := made(moving(t.body(t.between(0.5, 3)), along.Sub(vec{0, t.scale("sink", 1, 30), 0})), 0, 0)
	def.Position, def.Rotation = along.Normalize().Mul(-12), t.rotation()
	body := w.add(standing(def, 0.1))
	w.run(min(24/along.Len(), 1))
	velocity := w.state(body).Velocity
	nearVec("the level velocity", vec{velocity.X(), 0, velocity.Z()}, along, 0.01*def.Velocity.Len())
}

// Gravity presses the body into the crease between a floor and a wall of one mesh.
func scrapesAlongAWall(t *trial) {
	w := t.under(vec{0, -gravity, -5})
	def := grid(20, floorWidth, level)
	for i, v := range def.Vertices {
		def.Vertices[i] = vec{v.X(), max(-v.Z(), 0), max(v.Z(), 0)}
	}
	w.add(physics.Static(must(physics.NewMesh(def))))
	size, velocity := t.between(0.5, 3), vec{t.scale("speed", 5, 100), 0, 0}
	shape := t.noted(oneOf[physics.Shape](t, t.flatTopped(size, size), physics.Sphere{Radius: size / 2}))
	body := w.add(made(moving(physics.Dynamic(shape, 100), velocity), 0, 0).At(vec{-15, size / 2, size / 2}))
	w.run(min(28/velocity.X(), 2), func() { near("the speed", w.state(body).Velocity.X(), velocity.X(), 0.002*velocity.X()) })
}

// Smoothing the inner edges must not smooth away a step.
func realEdgesStillCollide(t *trial) {
	w := t.earth()
	rise := t.scale("kerb", 0.05, 0.3)
	var def physics.MeshDef
	for i, corner := range []vec{{-20, 0, 0}, {0, 0, 0}, {0, rise, 0}, {20, rise, 0}} {
		def.Vertices = append(def.Vertices, corner.Add(vec{0, 0, -9}), corner.Add(vec{0, 0, 9}))
		if v := uint32(2 * i); i > 0 {
			def.Triangles = append(def.Triangles, [3]uint32{v - 2, v - 1, v}, [3]uint32{v - 1, v + 1, v})
		}
	}
	w.add(physics.Static(must(physics.NewMesh(def))))
	slab := moving(physics.Dynamic(t.noted(t.flatTopped(2, 0.3)), 10), vec{t.between(0.5, 2), 0, 0}).At(vec{-1.3, 0.15, 0})
	body := w.add(made(slab, 0, 0))
	w.run(1.5, func() { atMost("the slab's x", w.state(body).Position.X(), -0.95) })
}

// A ball that clips a sheet's rim loses its velocity along the line from the rim to its centre.
func ballMeetsAnOuterEdge(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(120, 240, 480))
	w.add(physics.Static(t.noted(t.sheet(4, 10, level))))
	const radius, speed = 1, 1
	angle := t.between(0.3, 1)
	normal := vec{math.Sin(angle), math.Cos(angle), 0}
	start := vec{5, 0.05, t.between(-3, 3)}.Add(normal.Mul(radius))
	ball := w.add(made(moving(physics.Dynamic(physics.Sphere{Radius: radius}, 1), vec{0, -speed, 0}), 0, 0).At(start))
	w.run(0.3)
	nearVec("the velocity", w.state(ball).Velocity, vec{0, -speed, 0}.Add(normal.Mul(speed*normal.Y())), 0.03)
}

// Each facet that turns by a takes cos a of the speed, and no more.
func keepsItsSpeedThroughACurve(t *trial) {
	w := t.open(physics.WorldDef{Threads: 1}, t.rate(120, 240))
	const facets, radius = 90, 20
	var def physics.MeshDef
	for i := range uint32(facets + 1) {
		sin, cos := math.Sincos(math.Pi * float64(i) / facets)
		def.Vertices = append(def.Vertices, vec{radius * sin, -radius * cos, -3}, vec{radius * sin, -radius * cos, 3})
		if v := 2 * i; i > 0 {
			def.Triangles = append(def.Triangles, [3]uint32{v - 2, v - 1, v}, [3]uint32{v - 1, v + 1, v})
		}
	}
	w.add(physics.Static(must(physics.NewMesh(def))))
	speed := t.scale("speed", 20, 60)
	ball := w.add(made(moving(physics.Dynamic(physics.Sphere{Radius: 0.5}, 1), vec{speed, 0, 0}), 0, 0).At(vec{-1, 0.51 - radius, 0}))
	w.run(1.3 * math.Pi * radius / speed)
	want := speed * math.Pow(math.Cos(math.Pi/facets), facets)
	nearVec("the velocity on leaving", w.state(ball).Velocity, vec{-want, 0, 0}, 0.05*speed)
}
