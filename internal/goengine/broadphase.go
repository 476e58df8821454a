package goengine

import (
	"slices"
	"sync"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// broadphase is a tree over padded boxes, so that most moves do not touch it. It
// only ever suggests candidates, so its history never shows in a result.
type broadphase struct {
	mutex  sync.Mutex // concurrent ray casts may each find it out of date
	tree   tree
	boxes  []bounds // by slot
	items  []int32
	planes []int32 // which have no bounds
	moved  bool
	refits int // left before a rebuild; 0 asks for one
}

func (p *broadphase) invalidate() { p.moved, p.refits = true, 0 }

func loose(box bounds) bounds {
	size := box.high.Sub(box.low)
	return box.padded(min(0.1*size.Part(longestAxis(size)), 1))
}

func (p *broadphase) cover(slot int32, box bounds) {
	if int(slot) < len(p.boxes) && !p.boxes[slot].contains(&box) {
		p.boxes[slot], p.moved = loose(box), true
	}
}

func (p *broadphase) refresh(bodies []body) {
	const refitsPerBuild = 120
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.moved {
		return
	}
	p.moved = false
	if p.refits > 0 {
		p.refits--
		p.tree.refit(p.boxes)
		return
	}
	p.boxes, p.items, p.planes, p.refits = p.boxes[:0], p.items[:0], p.planes[:0], refitsPerBuild
	for slot := range bodies {
		b := &bodies[slot]
		p.boxes = append(p.boxes, loose(b.bounds))
		if b.kind == engine.Plane {
			p.planes = append(p.planes, int32(slot))
		} else if b.shape != nil {
			p.items = append(p.items, int32(slot))
		}
	}
	p.tree = p.tree[:0].build(p.items, p.boxes)
}

// within visits at least the bodies that meet a box.
func (p *broadphase) within(box *bounds, visit func(slot int32) bool) {
	for _, slot := range p.planes {
		visit(slot)
	}
	p.tree.within(box, visit)
}

// pair holds two slots, the lower one in its high half, so that pairs sort.
type pair uint64

func pairOf(a, b int32) pair { return pair(min(a, b))<<32 | pair(max(a, b)) }

func (p pair) slots() (a, b int32) { return int32(p >> 32), int32(uint32(p)) }

// findPairs lists the bodies whose paths may meet, in order.
func (w *world) findPairs() {
	w.broadphase.refresh(w.bodies)
	w.pairs = w.pairs[:0]
	for slot := range int32(len(w.bodies)) {
		b := &w.bodies[slot]
		if !b.moves {
			continue
		}
		w.broadphase.within(&b.bounds, func(found int32) bool {
			other := &w.bodies[found]
			if (found > slot || !other.moves) && b.bounds.overlaps(&other.bounds) && b.collidesWith(other) {
				w.pairs = append(w.pairs, pairOf(slot, found))
			}
			return true
		})
	}
	slices.Sort(w.pairs)
}
