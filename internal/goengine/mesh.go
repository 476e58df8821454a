package goengine

import (
	"slices"
	"sync"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/linear"
)

// mesh is immutable once built, and shared by every world that uses its shape.
type mesh struct {
	shape *engine.Shape
	tree  tree
	users int // guarded by meshes
}

var meshes = struct {
	sync.Mutex
	of map[*engine.Shape]*mesh
}{of: map[*engine.Shape]*mesh{}}

// skin keeps rounding in a box test from hiding a triangle.
const skin = 1e-6

func acquireMesh(shape *engine.Shape) *mesh {
	meshes.Lock()
	defer meshes.Unlock()
	m := meshes.of[shape]
	if m == nil {
		m = &mesh{shape: shape}
		items, boxes := make([]int32, len(shape.Triangles)), make([]bounds, len(shape.Triangles))
		for i := range items {
			items[i], boxes[i] = int32(i), m.triangle(int32(i)).bounds()
		}
		m.tree = make(tree, 0, 2*len(items)).build(items, boxes)
		meshes.of[shape] = m
	}
	m.users++
	return m
}

func releaseMesh(shape *engine.Shape) {
	meshes.Lock()
	defer meshes.Unlock()
	if meshes.of[shape].users--; meshes.of[shape].users == 0 {
		delete(meshes.of, shape)
	}
}

type triangle struct{ a, b, c vec }

func (m *mesh) triangle(part int32) triangle {
	corners, vertices := &m.shape.Triangles[part], m.shape.Vertices
	return triangle{linear.VecOf(&vertices[corners[0]]), linear.VecOf(&vertices[corners[1]]), linear.VecOf(&vertices[corners[2]])}
}

func (t triangle) bounds() bounds {
	box := bounds{t.a, t.a}
	box.include(t.b, t.b)
	box.include(t.c, t.c)
	return box.padded(skin)
}

func (t *triangle) normal() vec {
	cross := t.b.Sub(t.a).Cross(t.c.Sub(t.a))
	return cross.Times(1 / cross.Length())
}

// nearby is the triangles of a mesh that meet a box in the mesh's own frame, so
// that it stays true however the mesh or the body moves.
type nearby struct {
	mesh   *mesh
	box    bounds
	facets []facet
}

type facet struct {
	bounds
	triangle
	unit vec // normal
	part int32
}

// facetsIn has at least the triangles that meet a box, ordered by part. It is
// false if there are more than limit.
func (b *body) facetsIn(m *mesh, box *bounds, limit int) ([]facet, bool) {
	const remembered = 4 // meshes
	at := slices.IndexFunc(b.nearby, func(n nearby) bool { return n.mesh == m })
	if at < 0 {
		if len(b.nearby) < remembered {
			b.nearby = append(b.nearby, nearby{facets: make([]facet, 0, 20)})
		}
		at = len(b.nearby) - 1
	}
	cache := &b.nearby[at]
	if cache.mesh == m && cache.box.contains(box) {
		return cache.facets, true
	}
	cache.mesh, cache.box, cache.facets = m, box.padded(min(b.radius, 4)/2), cache.facets[:0]
	m.tree.within(&cache.box, func(part int32) bool {
		t := m.triangle(part)
		cache.facets = append(cache.facets, facet{t.bounds(), t, t.normal(), part})
		return len(cache.facets) <= limit
	})
	if len(cache.facets) > limit {
		cache.box = nowhere
		return nil, false
	}
	slices.SortFunc(cache.facets, func(a, b facet) int { return int(a.part - b.part) })
	return cache.facets, true
}
