package convex

import (
	"cmp"
	"slices"
)

// polygons merges triangles that lie in one plane, since contact patches are
// clipped against whole faces. The largest go first, as their planes are the
// surest.
func (h *hull) polygons() [][]int {
	slices.SortStableFunc(h.triangles, func(a, b *triangle) int { return cmp.Compare(b.area, a.area) })
	var polygons [][]int
	for _, seed := range h.triangles {
		if seed.buried {
			continue
		}
		if polygon := h.outline(h.flood(seed), seed); len(polygon) >= 3 {
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}

// flood buries the triangles that join the seed in its plane, and lists their corners.
func (h *hull) flood(seed *triangle) (corners []int) {
	seed.buried = true
	offPlane := func(corner int) bool { return seed.height(h.cells[corner]) < -flatness }
	for region := []*triangle{seed}; len(region) > 0; region = region[1:] {
		corners = append(corners, region[0].corners[:]...)
		for _, e := range region[0].edges() {
			if t := h.owners[e.reversed()]; !t.buried && !slices.ContainsFunc(t.corners[:], offPlane) {
				t.buried = true
				region = append(region, t)
			}
		}
	}
	return corners
}

// outline is the flat hull of some points in a triangle's plane, by Andrew's
// monotone chain, less the corners where it barely turns.
func (h *hull) outline(points []int, plane *triangle) []int {
	facing := 0
	for axis, part := range plane.normal {
		if max(part, -part) > max(plane.normal[facing], -plane.normal[facing]) {
			facing = axis
		}
	}
	u, v := (facing+1)%3, (facing+2)%3
	if plane.normal[facing] < 0 {
		u, v = v, u
	}
	turn := func(a, b, c int) int64 {
		ab, ac := h.cells[b].sub(h.cells[a]), h.cells[c].sub(h.cells[a])
		return ab[u]*ac[v] - ab[v]*ac[u]
	}
	slices.SortFunc(points, func(a, b int) int {
		return cmp.Or(cmp.Compare(h.cells[a][u], h.cells[b][u]), cmp.Compare(h.cells[a][v], h.cells[b][v]), a-b)
	})
	var ring []int
	for range 2 {
		start := len(ring)
		for _, point := range points {
			for len(ring) >= start+2 && turn(ring[len(ring)-2], ring[len(ring)-1], point) <= 0 {
				ring = ring[:len(ring)-1]
			}
			ring = append(ring, point)
		}
		ring = ring[:len(ring)-1]
		slices.Reverse(points)
	}
	for i := len(ring) - 1; i >= 0 && len(ring) >= 3; i-- {
		before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		if float64(turn(before, ring[i], after)) <= flatness/2*h.cells[after].sub(h.cells[before]).vec().Len() {
			ring = slices.Delete(ring, i, i+1)
		}
	}
	return ring
}
