package conformance

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

func tunnelCases() []testCase {
	cases := []testCase{
		{"tunnel/kinematic-wall", 60, func(t *trial) { t.throw(oneOf(t, boxGround, meshGround), physics.MotionKinematic).staysInFront() }},
		{"tunnel/dynamic-wall", 60, func(t *trial) { t.throw(boxGround, physics.MotionDynamic).staysInFront() }},
		{"tunnel/spinning", 60, spinningBodyStaysInFront},
		{"tunnel/reaches-the-wall", 60, stopsAtTheWallNotBeforeOrIn},
		{"tunnel/gains-no-energy", 60, impactGainsNoEnergy},
		{"tunnel/crossing-paths", 60, crossingPathsMeet},
		{"tunnel/closed-room", 24, staysInAClosedRoom},
		{"tunnel/knocked-through", 40, isNotKnockedThroughAWall},
		{"tunnel/sudden-force", 24, isNotDrivenThroughAWall},
		{"tunnel/swinging-bat", 24, isHitByASwingingBat},
		{"near-miss/obstacle", 120, passesAnObstacle},
		{"near-miss/crossing-paths", 40, crossingPathsMiss},
		{"near-miss/convoy", 24, convoyNeverTouches},
	}
	for _, kind := range groundKinds {
		cases = append(cases, testCase{"tunnel/static-" + string(kind), 60, func(t *trial) {
			t.throw(kind, physics.MotionStatic).staysInFront()
		}})
	}
	return cases
}

const wallWidth = 200

// throw is a body on its way to a thin wall.
type throw struct {
	*world
	wall, body physics.BodyID
	face       physics.Pose // the wall's surface, with Y out of it, in the wall's frame
	size       float64
}

func (t *trial) throw(kind groundKind, motion physics.Motion) throw {
	w, frame := t.space(), t.pose(10)
	size, speed := t.scale("size", 0.1, 5), t.scale("speed", 20, 2000)
	normal := frame.Rotation.Rotate(physics.Up)
	velocity := t.around(normal, 1).Mul(-speed)
	def := t.body(size)
	wall := t.ground(kind, oneOf(t, 2, 40), wallWidth)
	face := wall.Pose().Inverse()
	wall = placed(wall, frame.Mul(wall.Pose()))
	if wall.Motion = motion; motion != physics.MotionStatic {
		// Only the relative motion should matter.
		wall.Velocity = velocity.Mul(-oneOf(t, 0, 0.5, 1))
		t.notef("wall's speed %.4g", wall.Velocity.Len())
	}
	if motion == physics.MotionDynamic {
		wall.Mass = def.Mass * t.scale("wall's weight in bodies", 1, 1000)
	}
	def = placed(def, shifted(t.touching(def.Shape, frame.Position, normal), velocity.Mul(-w.dt*t.between(0.1, 2.5))))
	def = made(moving(def, velocity.Add(wall.Velocity)), oneOf(t, 0, 0.5), oneOf(t, 0, 0, 0.6))
	t.notef("friction %g, restitution %g", def.Friction, def.Restitution)
	return throw{world: w, wall: w.add(wall), body: w.add(def), face: face, size: size}
}

// watch calls back with the body's place over the wall after each step, for as
// long as it could not have gone round the edge.
func (h throw) watch(see func(centre vec, body solid)) {
	for range 12 {
		h.step()
		frame := h.state(h.wall).Pose().Mul(h.face)
		centre := frame.Local(at(h.centre(h.body))).Position
		if max(math.Abs(centre.X()), math.Abs(centre.Z())) > wallWidth/2-h.size {
			return
		}
		see(centre, solidOf(must(h.BodyDef(h.body)).Shape, frame.Local(h.state(h.body).Pose())))
	}
}

func (h throw) staysInFront() {
	h.watch(func(centre vec, _ solid) { atLeast("the centre's height over the wall", centre.Y(), 0) })
}

func spinningBodyStaysInFront(t *trial) {
	h := t.throw(oneOf(t, boxGround, meshGround), physics.MotionStatic)
	succeed(h.SetVelocity(h.body, h.state(h.body).Velocity, t.direction().Mul(t.scale("rad/s", 5, 200))))
	h.staysInFront()
}

// A hit must be neither early, which would be a ghost, nor deep.
func stopsAtTheWallNotBeforeOrIn(t *trial) {
	w := t.space()
	w.add(made(t.anyGround(wallWidth), 0, 0))
	speed := t.scale("speed", 20, 2000)
	shape := oneOf[physics.Shape](t, physics.Sphere{Radius: t.between(0.05, 1)}, t.flatTopped(t.between(0.3, 2), t.between(0.3, 4)))
	def := made(moving(physics.Dynamic(t.noted(shape), 50), vec{0, -speed, 0}), 0, 0).At(t.point(20))
	body, lowest := w.add(standing(def, speed*w.dt*t.between(0.1, 2.5))), math.Inf(1)
	w.run(8*w.dt, func() { lowest = min(lowest, w.solid(body).lowest()) })
	near("the nearest that it came", lowest, 0, 0.1)
	atMost("the speed left", w.state(body).Velocity.Len(), 0.02*speed)
}

func impactGainsNoEnergy(t *trial) {
	h := t.throw(oneOf(t, planeGround, boxGround, meshGround), physics.MotionStatic)
	before := h.energy(h.body)
	h.watch(func(vec, solid) { atMost("the share of its energy", h.energy(h.body)/before, 1.01) })
}

// pairThrough sends two bodies' centres through one point, the second one later.
func (t *trial) pairThrough(w *world, lag float64) (a, b physics.BodyID) {
	speed, when := t.scale("speed", 50, 1000), w.dt*t.between(0.1, 2.5)
	when += 4 / speed
	heading := t.direction()
	launch := func(direction vec, lag float64) physics.BodyID {
		def := physics.Dynamic(t.noted(t.anySolid(t.between(0.2, 1.5))), 10)
		return w.add(moving(placed(def, t.enclosing(def.Shape, direction.Mul(-speed*when-lag))), direction.Mul(speed)))
	}
	return launch(heading, 0), launch(t.across(heading), lag)
}

func crossingPathsMeet(t *trial) {
	w := t.space()
	a, b := t.pairThrough(w, 0)
	momentum, velocity := w.momentum(a, b), w.state(a).Velocity
	w.run(0.1 + 4*w.dt)
	atLeast("the change of velocity, as a share", w.state(a).Velocity.Sub(velocity).Len()/velocity.Len(), 0.01)
	nearVec("the momentum", w.momentum(a, b), momentum, 1e-4*momentum.Len())
}

// Their swept volumes cross, but never at the same time.
func crossingPathsMiss(t *trial) {
	w := t.space()
	a, b := t.pairThrough(w, t.between(6, 9))
	t.staysOnCourse(w, 0.3, a, b)
}

func (t *trial) staysOnCourse(w *world, seconds float64, bodies ...physics.BodyID) {
	var before []vec
	for _, body := range bodies {
		before = append(before, w.state(body).Velocity)
	}
	w.run(seconds, func() { equal("the number of contacts", len(w.Contacts()), 0) })
	for i, body := range bodies {
		nearVec("the velocity", w.state(body).Velocity, before[i], t.rounding(1+before[i].Len()))
	}
}

func passesAnObstacle(t *trial) {
	w := t.space()
	_, point, normal := t.target(w)
	def := made(t.body(t.scale("size", 0.2, 4)), 0.5, oneOf(t, 0, 0.8))
	velocity := t.across(normal).Mul(t.scale("speed", 5, 2000))
	closest := shifted(t.touching(def.Shape, point, normal), normal.Mul(t.scale("gap", 0.01, 0.3)))
	body := w.add(moving(placed(def, shifted(closest, velocity.Mul(-w.dt*t.between(0.5, 3)))), velocity))
	t.staysOnCourse(w, 6*w.dt, body)
}

func convoyNeverTouches(t *trial) {
	w := t.space()
	heading := t.direction()
	velocity := heading.Mul(t.scale("speed", 100, 2000))
	rear := w.add(moving(placed(t.body(2), t.pose(5)), velocity))
	def := t.body(2)
	ahead := shifted(t.touching(def.Shape, w.solid(rear).farthest(heading), heading), heading.Mul(t.scale("gap", 0.02, 1)))
	t.staysOnCourse(w, 0.1, rear, w.add(moving(placed(def, ahead), velocity)))
}

// room is a closed cube of twelve triangles.
func room(half float64) *physics.Mesh {
	var def physics.MeshDef
	for i := range 8 {
		def.Vertices = append(def.Vertices, vec{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)}.Mul(half))
	}
	for _, q := range [][4]uint32{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
		def.Triangles = append(def.Triangles, [3]uint32{q[0], q[1], q[2]}, [3]uint32{q[0], q[2], q[3]})
	}
	return must(physics.NewMesh(def))
}

// A body may meet several walls in one step, and corners.
func staysInAClosedRoom(t *trial) {
	w := t.space()
	half, rotation := t.scale("half width", 2, 10), t.rotation()
	w.add(placed(physics.Static(room(half)), physics.Pose{Rotation: rotation}))
	aim := rotation.Rotate(oneOf(t, t.direction(), t.around(vec{1, 1, 1}.Normalize(), 0.05)))
	body := w.add(made(moving(t.body(t.between(0.2, 1.5)), aim.Mul(t.scale("speed", 50, 2000))), oneOf(t, 0, 0.5), oneOf(t, 0, 0.5, 1)))
	w.run(40*w.dt, func() {
		c := rotation.Conjugate().Rotate(w.centre(body))
		atMost("the centre's distance from the middle", max(math.Abs(c[0]), math.Abs(c[1]), math.Abs(c[2])), half)
	})
}

// The body that could tunnel is at rest when the step begins.
func isNotKnockedThroughAWall(t *trial) {
	w := t.space()
	w.add(t.anyGround(wallWidth))
	height, speed := t.between(0.6, 3), t.scale("speed", 50, 2000)
	struck := w.add(physics.Dynamic(t.noted(t.flatTopped(0.6, 0.4)), 10).At(vec{0, height, 0}))
	shot := made(moving(physics.Dynamic(physics.Sphere{Radius: 0.2}, t.scale("kg", 3, 30)), vec{0, -speed, 0}), 0.5, oneOf(t, 0, 0.8))
	striker := w.add(shot.At(vec{0, height + 0.5 + speed*w.dt*t.between(0.1, 2), 0}))
	w.run(8*w.dt, func() {
		for _, body := range []physics.BodyID{struck, striker} {
			if c := w.centre(body); math.Hypot(c.X(), c.Z()) < wallWidth/3 {
				atLeast("the height of "+body.String(), c.Y(), 0)
			}
		}
	})
}

func isNotDrivenThroughAWall(t *trial) {
	w := t.space()
	w.add(t.anyGround(wallWidth))
	def := physics.Dynamic(t.noted(t.convex(0.5)), 10)
	body := w.add(standing(def, t.between(0.05, 1)))
	w.step()
	w.push(body, vec{0, -def.Mass * t.scale("speed", 100, 2000) / w.dt, 0}, vec{}, w.dt)
	atLeast("the height", w.centre(body).Y(), 0)
}

// The bat's centre stands still: all its speed is in its spin.
func isHitByASwingingBat(t *trial) {
	w := t.space()
	turn := t.between(0.1, 0.6) // radians a step
	bat := physics.Kinematic(physics.Box{Size: vec{12, 2, 0.1}})
	bat.Spin = vec{0, turn / w.dt, 0}
	w.add(bat)
	place := mgl64.QuatRotate(t.between(0.3, 1.2), physics.Up).Rotate(vec{t.between(3, 5), 0, 0})
	ball := w.add(physics.Dynamic(physics.Sphere{Radius: t.between(0.1, 0.3)}, 1).At(place))
	w.run(2 / turn * w.dt)
	atLeast("the ball's speed, as a share of the bat's", w.state(ball).Velocity.Len()/bat.Spin.Cross(place).Len(), 0.5)
}
