package mesh

import "github.com/go-gl/mathgl/mgl64"

// builder fills a Model for the readers, and holds them all to the same limits.
type builder struct {
	*Model
	surface      uint16 // of the triangles to come
	surfaceIndex map[string]uint16
}

func newBuilder(name string) *builder {
	return &builder{
		Model:        &Model{name: name, surfaces: []string{""}, runs: []run{{piece: -1}}},
		surfaceIndex: map[string]uint16{"": 0},
	}
}

// checkRoom refuses that many more vertices and triangles if they would not fit.
func (b *builder) checkRoom(vertices, triangles int) error {
	switch {
	case triangles > maxTriangles-len(b.triangles):
		return overLimit("triangles", maxTriangles)
	case vertices > maxVertices-len(b.vertices):
		return overLimit("vertices", maxVertices)
	}
	return nil
}

func (b *builder) addVertex(point mgl64.Vec3) error {
	if err := b.checkRoom(1, 0); err != nil {
		return err
	}
	b.vertices = append(b.vertices, point)
	return nil
}

// addTriangle follows a call of checkRoom.
func (b *builder) addTriangle(corners [3]uint32) {
	b.triangles, b.surfaceOf = append(b.triangles, corners), append(b.surfaceOf, b.surface)
}

func (b *builder) addPolygon(corners []uint32) error {
	if len(corners) > maxFaceCorners {
		return overLimit("corners in a face", maxFaceCorners)
	}
	if err := b.checkRoom(0, len(corners)-2); err != nil {
		return err
	}
	triangulate(b.vertices, corners, b.addTriangle)
	return nil
}

func (b *builder) useSurface(name string) error {
	index, known := b.surfaceIndex[name]
	if !known {
		if len(b.surfaces) > maxSurfaces {
			return overLimit("materials", maxSurfaces)
		}
		index = uint16(len(b.surfaces))
		b.surfaces, b.surfaceIndex[name] = append(b.surfaces, name), index
	}
	b.surface = index
	return nil
}

// startPiece gives the triangles to come to a new piece.
func (b *builder) startPiece(name string) error {
	return appendRun(&b.runs, run{piece: len(b.runs), name: name, first: len(b.triangles)})
}

func appendRun(runs *[]run, next run) error {
	if len(*runs) > maxPieces {
		return overLimit("objects, groups, solids or nodes", maxPieces)
	}
	*runs = append(*runs, next)
	return nil
}
