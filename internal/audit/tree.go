package audit

// tree finds triangles by their bounds.
type tree struct {
	nodes []node
	order []int32 // of the triangles, so that each node's are together
}

// node is followed by its descendants, up to skip.
type node struct {
	box
	first, end, skip int32
}

func newTree(count int, triangleAt func(int) triangle) *tree {
	t := &tree{order: make([]int32, count)}
	boxes := make([]box, count)
	for i := range boxes {
		corners := triangleAt(i)
		t.order[i], boxes[i] = int32(i), boxAround(0, corners[:]...)
	}
	if count > 0 {
		t.split(boxes, 0, int32(count))
	}
	return t
}

func (t *tree) split(boxes []box, first, end int32) {
	const leafSize = 8
	whole := boxAround(0)
	var sum [3]float64
	for _, i := range t.order[first:end] {
		for axis := range sum {
			low, high := boxes[i].low[axis], boxes[i].high[axis]
			whole.low[axis], whole.high[axis], sum[axis] = min(whole.low[axis], low), max(whole.high[axis], high), sum[axis]+low+high
		}
	}
	self := len(t.nodes)
	t.nodes = append(t.nodes, node{box: whole, first: first, end: end})
	if end-first > leafSize {
		size, axis := whole.high.Sub(whole.low), 0
		for other := range size {
			if size[other] > size[axis] {
				axis = other
			}
		}
		middle := first
		for k := first; k < end; k++ {
			if b := &boxes[t.order[k]]; b.low[axis]+b.high[axis] < sum[axis]/float64(end-first) {
				t.order[k], t.order[middle] = t.order[middle], t.order[k]
				middle++
			}
		}
		least := (end-first)/8 + 1 // keeps the tree shallow, whatever the triangles
		middle = min(max(middle, first+least), end-least)
		t.split(boxes, first, middle)
		t.split(boxes, middle, end)
	}
	t.nodes[self].skip = int32(len(t.nodes))
}

// each visits at least the triangles whose bounds meet the region.
func (t *tree) each(region box, visit func(int)) {
	for i := int32(0); int(i) < len(t.nodes); i++ {
		switch n := &t.nodes[i]; {
		case !n.overlaps(region):
			i = n.skip - 1
		case n.skip == i+1:
			for _, index := range t.order[n.first:n.end] {
				visit(int(index))
			}
		}
	}
}
