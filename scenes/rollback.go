package scenes

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// CheckRollback runs the scene, rewinding it at several points, one of them in the
// middle of its first impact. From each point it continues in the same world, and
// in a fresh one that gets the snapshot through bytes, and demands the bits of a
// run that was never rewound at every tick. A difference is a [*Divergence].
func (s *Scene) CheckRollback(ctx context.Context, engine physics.Engine) error {
	check := &rollbackCheck{ctx: ctx, scene: s, engine: engine}
	points, err := check.survey()
	if err != nil {
		return err
	}
	run, err := s.build(engine, 1)
	if err != nil {
		return err
	}
	defer run.Close()
	for i, from := range points[:len(points)-1] {
		if err := check.leg(run, from, points[i+1]); err != nil {
			return err
		}
	}
	return nil
}

type rollbackCheck struct {
	ctx    context.Context
	scene  *Scene
	engine physics.Engine
	hashes []uint64 // of the straight run, by tick
}

// rewindPoints is how many evenly spread rewinds there are, besides that of the impact.
const rewindPoints = 5

// survey makes the straight run, and gives the ticks to rewind to and then the last.
func (c *rollbackCheck) survey() (points []int64, err error) {
	run, err := c.scene.build(c.engine, 1)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	ticks, struck := c.scene.Ticks(), false
	for !run.Done() {
		c.hashes = append(c.hashes, run.sim.Hash())
		striking := !struck && run.Tick() > 1 && len(run.World().ContactEvents()) > 0
		if struck = struck || striking; striking || run.Tick()%(ticks/rewindPoints+1) == 0 {
			points = append(points, run.Tick())
		}
		if err := c.step(run); err != nil {
			return nil, err
		}
	}
	c.hashes = append(c.hashes, run.sim.Hash())
	return append(points, ticks), nil
}

func (c *rollbackCheck) step(run *Run) error {
	if err := run.sim.Step(); err != nil {
		return run.stepError(err)
	}
	return c.ctx.Err()
}

// leg takes run from one point to the next, twice, and a fresh run once.
func (c *rollbackCheck) leg(run *Run, from, to int64) error {
	var snapshot, copied hoverdrive.Snapshot
	if err := run.sim.Save(&snapshot); err != nil {
		return err
	}
	if err := c.follow(run, to, fmt.Sprintf("after a snapshot at tick %d", from)); err != nil {
		return err
	}
	if err := run.sim.Restore(&snapshot); err != nil {
		return err
	}
	if err := c.follow(run, to, fmt.Sprintf("after a rollback to tick %d in the same world", from)); err != nil {
		return err
	}
	fresh, err := c.scene.build(c.engine, 1)
	if err != nil {
		return err
	}
	defer fresh.Close()
	data, err := snapshot.MarshalBinary()
	if err = cmp.Or(err, copied.UnmarshalBinary(data)); err != nil {
		return err
	}
	if err := fresh.sim.Restore(&copied); err != nil {
		return err
	}
	return c.follow(fresh, to, fmt.Sprintf("after a rollback to tick %d in a fresh world", from))
}

// follow steps run up to a tick, comparing it with the straight run.
func (c *rollbackCheck) follow(run *Run, to int64, when string) error {
	for run.sim.Hash() == c.hashes[run.Tick()] {
		if run.Tick() >= to {
			return nil
		}
		if err := c.step(run); err != nil {
			return err
		}
	}
	straight, err := c.scene.build(c.engine, 1)
	if err != nil {
		return err
	}
	defer straight.Close()
	for straight.Tick() < run.Tick() {
		if err := c.step(straight); err != nil {
			return err
		}
	}
	return compare(straight, run, when+" the run departs from one that was never rewound")
}
