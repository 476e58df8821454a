package workload

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// hoverkit runs a scene through the public API, with every default left on.
type hoverkit struct {
	world *physics.World
	sim   *hoverdrive.Sim // nil where nothing hovers
	dt    float64
	boxes []physics.BodyID
	batch physics.RayBatch
}

// Hoverkit opens scenes on an engine.
func Hoverkit(engine physics.Engine, threads int) Opener {
	return func(scene *Scene) (Loop, error) {
		def := physics.DefaultWorldDef()
		def.Threads, def.Iterations = threads, Iterations
		world, err := physics.NewWorld(engine, def)
		if err != nil {
			return nil, err
		}
		h := &hoverkit{world: world, dt: scene.Step}
		if err := h.build(scene); err != nil {
			world.Close()
			return nil, err
		}
		return h, nil
	}
}

func (h *hoverkit) build(scene *Scene) (err error) {
	ground := physics.Static(physics.Box{Size: FloorSize}).At(mgl64.Vec3{0, -FloorSize.Y() / 2, 0})
	if len(scene.Terrain.Triangles) > 0 {
		mesh, err := physics.NewMesh(scene.Terrain)
		if err != nil {
			return err
		}
		ground = physics.Static(mesh)
	}
	if _, err := h.world.AddBody(ground); err != nil {
		return err
	}
	add := h.world.AddBody
	if scene.Hover {
		def := hoverdrive.DefaultSimDef()
		def.Rate, add = 1/scene.Step, h.addCraft
		if h.sim, err = hoverdrive.NewSim(h.world, def); err != nil {
			return err
		}
	}
	for _, box := range scene.Boxes {
		def := physics.Dynamic(physics.Box{Size: scene.Size}, scene.Mass).At(box.Position)
		def.Velocity, def.NeverSleeps = box.Velocity, !scene.Sleeps
		def.Rotation = mgl64.Quat{W: math.Sqrt(1 - box.Tilt.LenSqr()), V: box.Tilt}
		id, err := add(def)
		if err != nil {
			return err
		}
		h.boxes = append(h.boxes, id)
	}
	return nil
}

func (h *hoverkit) addCraft(body physics.BodyDef) (physics.BodyID, error) {
	def := hoverdrive.DefaultCraftDef()
	def.Body = body
	craft, err := h.sim.AddCraft(def)
	if err != nil {
		return 0, err
	}
	craft.SetInput(hoverdrive.Input{Throttle: Throttle, Turn: Turn})
	return craft.Body(), nil
}

func (h *hoverkit) Step(count int) (err error) {
	for ; count > 0 && err == nil; count-- {
		if h.sim != nil {
			err = h.sim.Step()
		} else {
			err = h.world.Step(h.dt)
		}
	}
	return err
}

func (h *hoverkit) Boxes() ([]Box, error) {
	boxes := make([]Box, len(h.boxes))
	for i, id := range h.boxes {
		state, err := h.world.State(id)
		if err != nil {
			return nil, err
		}
		boxes[i] = Box{Position: state.Position, Velocity: state.Velocity}
		if boxes[i].Asleep, err = h.world.Asleep(id); err != nil {
			return nil, err
		}
	}
	return boxes, nil
}

func (h *hoverkit) Cast(rays []physics.Ray, distances []float64) error {
	h.batch.Reset()
	h.batch.Add(0, physics.Filter{}, rays...)
	hits, err := h.world.CastRays(&h.batch)
	for i := range hits {
		if distances[i] = rays[i].Length; hits[i].Body != 0 {
			distances[i] = hits[i].Distance
		}
	}
	return err
}

// Hash lets two runs be compared to the bit.
func (h *hoverkit) Hash() uint64 { return h.world.Hash() }

func (h *hoverkit) Close() { h.world.Close() }
