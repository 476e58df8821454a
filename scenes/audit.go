package scenes

import (
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/audit"
)

// audit counts a body's tunnels and snags from now on.
func (r *Run) audit(b *Body) {
	if r.auditor == nil {
		r.auditor = audit.NewMeter(r.World())
		for _, joint := range r.plan.Joints {
			if joint.B != nil && !joint.Def.Collide {
				r.auditor.Exempt(r.idOf(joint.A), r.idOf(joint.B))
			}
		}
	}
	r.auditor.Watch(b.id)
}

func (b *Body) faults() audit.Counts { return b.run.faults[b.id] }

// auditedStep lets the auditor look after every controller, since one may teleport a
// body. It is a controller for this substep alone, so that no snapshot depends on it.
func (r *Run) auditedStep() error {
	if r.auditor == nil {
		return r.timedStep()
	}
	last := r.sim.AddController(hoverdrive.ControllerFunc(func(*hoverdrive.Sim) error {
		r.auditor.Before()
		return nil
	}))
	err := r.timedStep()
	_ = r.sim.RemoveController(last) // it was just added
	if err != nil {
		return err
	}
	for _, fault := range r.auditor.After() {
		counts := r.faults[fault.Body]
		counts.Add(fault)
		r.faults[fault.Body] = counts
	}
	return nil
}
