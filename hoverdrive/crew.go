package hoverdrive

import (
	"cmp"
	"sync"
)

// minCraftsEach is the fewest crafts that repay waking a goroutine.
const minCraftsEach = 32

// crew runs the crafts' rays and drives, a run of consecutive crafts to each worker.
// A craft writes only to itself, and what it does to others is applied afterwards, in
// order of craft, so the number of workers never changes a bit.
type crew struct {
	workers []*worker
	stale   bool // the list of crafts has changed
	done    sync.WaitGroup
}

func (c *crew) run(s *Sim) error {
	if c.stale {
		c.divide(s)
	}
	if len(c.workers) == 0 {
		return nil
	}
	c.done.Add(len(c.workers) - 1)
	for _, w := range c.workers[1:] {
		go w.background()
	}
	c.workers[0].run()
	c.done.Wait()

	var err error
	for _, w := range c.workers {
		err = cmp.Or(err, w.err)
		s.pending = append(s.pending, w.events...)
		for _, r := range w.reactions {
			err = cmp.Or(err, s.world.ApplyForceAt(r.body, r.force, r.point))
		}
	}
	return err
}

func (c *crew) reaim() {
	for _, w := range c.workers {
		w.stale = true
	}
}

func (c *crew) divide(s *Sim) {
	crafts := len(s.crafts)
	count := min(s.world.Def().Threads, max(crafts/minCraftsEach, 1), crafts)
	c.workers, c.stale = c.workers[:min(count, len(c.workers))], false
	for len(c.workers) < count {
		w := &worker{sim: s}
		w.background = func() {
			defer c.done.Done()
			w.run()
		}
		c.workers = append(c.workers, w)
	}
	for i, w := range c.workers {
		w.crafts, w.stale = s.crafts[i*crafts/count:(i+1)*crafts/count], true
	}
}
