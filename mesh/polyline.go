package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// lineElement is one l statement of an OBJ file.
type lineElement struct {
	name     string
	vertices []uint32
}

// joinLines chains elements whose ends meet, since Blender writes a path as one
// element an edge, in any order and direction. A chain runs as its first does.
func joinLines(vertices []mgl64.Vec3, elements []lineElement) []Polyline {
	type end struct {
		name string
		at   mgl64.Vec3
	}
	touching := map[end][]int{}
	for i, element := range elements {
		for _, vertex := range []uint32{element.vertices[0], element.vertices[len(element.vertices)-1]} {
			key := end{element.name, vertices[vertex]}
			touching[key] = append(touching[key], i)
		}
	}
	used := make([]bool, len(elements))
	extend := func(name string, chain []uint32) []uint32 {
		for {
			tip := vertices[chain[len(chain)-1]]
			met := touching[end{name, tip}]
			if len(met) != 2 || used[met[0]] && used[met[1]] {
				return chain
			}
			next := met[0]
			if used[next] {
				next = met[1]
			}
			used[next] = true
			more := elements[next].vertices
			if vertices[more[0]] != tip {
				slices.Reverse(more)
			}
			chain = append(chain, more[1:]...)
		}
	}
	var lines []Polyline
	for i, element := range elements {
		if used[i] {
			continue
		}
		used[i] = true
		chain := extend(element.name, element.vertices)
		slices.Reverse(chain)
		chain = extend(element.name, chain)
		slices.Reverse(chain)
		lines = append(lines, newPolyline(element.name, vertices, chain))
	}
	return lines
}

func newPolyline(name string, vertices []mgl64.Vec3, chain []uint32) Polyline {
	line := Polyline{Name: name}
	for _, vertex := range chain {
		line.Points = append(line.Points, vertices[vertex])
	}
	if last := len(line.Points) - 1; last > 2 && line.Points[0] == line.Points[last] {
		line.Points, line.Closed = line.Points[:last], true
	}
	return line
}
