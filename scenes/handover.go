package scenes

import (
	"fmt"

	"github.com/hoverkit/hoverkit/physics"
)

// Pilot takes a craft's script and autopilot out of the Sim for good, and returns them
// as a function to call before each substep; the script's times count in calls. It suits
// a network client: it has only a player's powers, so it skips resets, energy and
// impulses, no rollback rewinds it, and no recording sees it. For a craft with neither
// script nor autopilot, the function does nothing.
func (b *Body) Pilot() (func() error, error) {
	if b.Craft() == nil {
		return nil, fmt.Errorf("%q is not a craft", b.name)
	}
	b.Craft().ClearInput()
	d, sim := b.driver, b.run.sim
	if d == nil {
		return func() error { return nil }, nil
	}
	if err := sim.RemoveController(d.id); err != nil {
		return nil, fmt.Errorf("the pilot of %q has been taken already: %w", b.name, err)
	}
	d.id = 0
	calls := int64(0)
	return func() error {
		craft := b.Craft()
		if craft == nil {
			return fmt.Errorf("craft %q: %w", b.name, physics.ErrStale)
		}
		calls++
		return d.work(sim, craft, calls-1, false)
	}, nil
}
