package scenes

import (
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// build makes a run that nothing watches yet.
func (s *Scene) build(engine physics.Engine, threads int) (*Run, error) {
	plan := s.plan
	def := plan.World
	def.Threads = threads
	world, err := physics.NewWorld(engine, def)
	if err != nil {
		return nil, err
	}
	simDef := hoverdrive.DefaultSimDef()
	simDef.Rate, simDef.AirDensity, simDef.Seed = plan.Rate, plan.AirDensity, uint64(plan.Seed)
	sim, err := hoverdrive.NewSim(world, simDef)
	if err != nil {
		world.Close()
		return nil, err
	}
	r := &Run{
		scene: s, plan: plan, sim: sim, probe: channel.NewProbe(sim),
		traffic: map[*pilot.Line]*pilot.Traffic{}, volumes: map[hoverdrive.VolumeID]string{},
		cast: newCast(len(plan.Bodies)), history: newHistory(),
	}
	var problems tree.Problems
	if r.populate(&problems); problems.Any() {
		world.Close()
		return nil, newError(&problems)
	}
	return r, nil
}

func (r *Run) populate(problems *tree.Problems) {
	for _, b := range r.plan.Bodies {
		if _, err := r.addBody(b, b.Name, b.Def.State); err != nil && b.Craft != nil {
			load.BlameDrive(problems, b.Craft.Spec, err)
		} else {
			blame(problems, b.Spec.Source, "", err)
		}
	}
	if problems.Any() {
		return
	}
	r.scripted = r.bodies
	for _, joint := range r.plan.Joints {
		if joint.Def.A = r.idOf(joint.A); joint.B != nil {
			joint.Def.B = r.idOf(joint.B)
		}
		_, err := r.World().AddJoint(joint.Def)
		blame(problems, joint.Spec.Source, "", err)
	}
	for _, volume := range r.plan.Volumes {
		id, err := r.sim.AddVolume(volume.Def)
		blame(problems, volume.Spec.Source, "", err)
		r.volumes[id] = volume.Name
	}
	r.addMover()
	for _, b := range r.bodies {
		blame(problems, b.plan.Spec.Source, "autopilot", r.addDriver(b, false))
	}
}

// idOf gives the handle of one of the scene's own bodies.
func (r *Run) idOf(b *load.Body) physics.BodyID { return r.scripted[b.Index].id }

func (r *Run) addBody(plan *load.Body, name string, state physics.State) (*Body, error) {
	def := plan.Def
	def.State = state
	b := &Body{run: r, plan: plan, name: name}
	var err error
	if plan.Craft == nil {
		b.id, err = r.World().AddBody(def)
	} else {
		b.id, err = r.addCraft(plan.Craft.Def, def)
	}
	if err != nil {
		return nil, err
	}
	if plan.Zone != nil {
		if _, err := r.sim.AddZone(b.id, *plan.Zone); err != nil {
			return nil, err
		}
	}
	r.enlist(b)
	return b, nil
}

func (r *Run) addCraft(def hoverdrive.CraftDef, body physics.BodyDef) (physics.BodyID, error) {
	def.Body = body
	craft, err := r.sim.AddCraft(def)
	if err != nil {
		return 0, err
	}
	return craft.Body(), nil
}
