package goengine

import (
	"math"

	"github.com/hoverkit/hoverkit/internal/linear"
)

// tree is a bounding-volume hierarchy in depth-first order: a node's first child
// follows it, so a walk needs no stack and any number can run at once.
type tree []node

type node struct {
	bounds
	after int32 // the first node that is not below this one
	item  int32 // -1 unless this is a leaf
}

// build halves the items' spread again and again. It reorders items.
func (t tree) build(items []int32, boxes []bounds) tree {
	if len(items) == 0 {
		return t
	}
	if len(items) == 1 {
		return append(t, node{boxes[items[0]], int32(len(t) + 1), items[0]})
	}
	whole, centres := nowhere, nowhere
	for _, item := range items {
		box := &boxes[item]
		whole.include(box.low, box.high)
		centres.include(box.low.Add(box.high), box.low.Add(box.high))
	}
	axis := longestAxis(centres.high.Sub(centres.low))
	cut, split := centres.low.Add(centres.high).Part(axis)/2, 0
	for i, item := range items {
		if boxes[item].low.Part(axis)+boxes[item].high.Part(axis) < cut {
			items[i], items[split] = items[split], item
			split++
		}
	}
	if split == 0 || split == len(items) {
		split = len(items) / 2
	}
	at := len(t)
	t = append(t, node{bounds: whole, item: -1}).build(items[:split], boxes).build(items[split:], boxes)
	t[at].after = int32(len(t))
	return t
}

// refit follows boxes that have moved, and keeps the tree's shape.
func (t tree) refit(boxes []bounds) {
	for i := len(t) - 1; i >= 0; i-- {
		if n := &t[i]; n.item >= 0 {
			n.bounds = boxes[n.item]
		} else {
			second := &t[t[i+1].after]
			n.bounds = t[i+1].bounds
			n.include(second.low, second.high)
		}
	}
}

// within visits the items whose boxes overlap a box, until visit returns false.
func (t tree) within(box *bounds, visit func(item int32) bool) {
	for i := 0; i < len(t); {
		n := &t[i]
		if !n.overlaps(box) {
			i = int(n.after)
			continue
		}
		if n.item >= 0 && !visit(n.item) {
			return
		}
		i++
	}
}

// along visits the items whose boxes a ray crosses. Visiting may shorten reach.
func (t tree) along(origin, direction vec, reach *float64, visit func(item int32)) {
	// A finite stand-in for 1/0 keeps NaN out when the ray lies in a box's face.
	inverse := func(d float64) float64 { return sign(d) / linear.AtLeast(math.Abs(d), 1e-100) }
	slope := xyz(inverse(direction.X), inverse(direction.Y), inverse(direction.Z))
	for i := 0; i < len(t); {
		n := &t[i]
		enter, leave := n.low.Sub(origin).Scale(slope), n.high.Sub(origin).Scale(slope)
		if slope.X < 0 {
			enter.X, leave.X = leave.X, enter.X
		}
		if slope.Y < 0 {
			enter.Y, leave.Y = leave.Y, enter.Y
		}
		if slope.Z < 0 {
			enter.Z, leave.Z = leave.Z, enter.Z
		}
		if max(enter.X, enter.Y, enter.Z, 0) > min(leave.X, leave.Y, leave.Z, *reach) {
			i = int(n.after)
			continue
		}
		if n.item >= 0 {
			visit(n.item)
		}
		i++
	}
}
