package load

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

var (
	errReported     = errors.New("the problem has been reported")
	errShortCapsule = errors.New("the height is less than the two caps; give the whole length, at least twice the radius")
	errNoNormal     = errors.New("the normal is zero; give [0, 1, 0] for level ground")
	errNoSize       = errors.New("a heightfield has no size of its own; add size: [x, y, z], in metres")
)

func (l *loader) reportAsset(s decode.Source, key string, err error) {
	switch {
	case errors.Is(err, errReported):
	case errors.Is(err, fs.ErrNotExist):
		s.Report(l.problems, key, "%v; a path is relative to the file that holds it", err)
	default:
		s.Report(l.problems, key, "%v", err)
	}
}

// outcome is what making an asset gave. A failure is kept too, so that a bad file
// is read once however many bodies use it.
type outcome[T any] struct {
	value T
	err   error
}

// cached makes an asset once for a scene and all the scenes that override it. Each
// kind of asset has its own type of key.
func cached[T any](l *loader, key any, build func() (T, error)) (T, error) {
	made, ok := l.cache[key].(outcome[T])
	if !ok {
		made.value, made.err = build()
		l.cache[key] = made
	}
	return made.value, made.err
}

// file resolves the path that a key holds.
func (l *loader) file(s decode.Source, key string) (string, error) {
	name, ok := l.resolve(s.Node.Get(key), decode.Join(s.Path, key))
	if !ok {
		return "", errReported
	}
	return name, nil
}

type modelKey struct {
	file string
	axes format.Axes
}

func (l *loader) model(s decode.Source, key string, axes format.Axes) (*mesh.Model, error) {
	file, err := l.file(s, key)
	if err != nil {
		return nil, err
	}
	return cached(l, modelKey{file, axes}, func() (*mesh.Model, error) {
		return mesh.ReadModel(l.Files, file, mesh.ModelOptions(axes))
	})
}

// shapeModel gives the model that a sound shape was made from, or nil.
func (l *loader) shapeModel(s *format.Shape) *mesh.Model {
	for _, key := range s.Given("mesh", "hulls", "hull") {
		if !s.Broken && s.Hull.Points == nil {
			model, _ := l.model(s.Source, key, s.Axes) // the shape has reported any error
			return model
		}
	}
	return nil
}

type modelShapeKey struct {
	model *mesh.Model
	kind  string
}

func (l *loader) modelShape(s *format.Shape, kind string) (physics.Shape, error) {
	model, err := l.model(s.Source, kind, s.Axes)
	if err != nil {
		return nil, err
	}
	return cached(l, modelShapeKey{model, kind}, func() (physics.Shape, error) {
		switch kind {
		case "hull":
			return model.Hull()
		case "hulls":
			return model.Hulls()
		default:
			return model.Mesh()
		}
	})
}

type (
	heightmapKey   string
	heightfieldKey struct {
		file string
		size mgl64.Vec3
	}
)

func (l *loader) heightfield(s *format.Shape) (physics.Shape, error) {
	if !s.Has("size") {
		return nil, errNoSize
	}
	file, err := l.file(s.Source, "heightfield")
	if err != nil {
		return nil, err
	}
	greys, err := cached(l, heightmapKey(file), func() (*mesh.Heightmap, error) { return mesh.ReadHeightmap(l.Files, file) })
	if err != nil {
		return nil, err
	}
	return cached(l, heightfieldKey{file, s.Size}, func() (physics.Shape, error) { return greys.Heightfield(s.Size) })
}

type (
	trackKey string
	roadKey  struct {
		track *mesh.Track
		wall  float64
	}
	lineKey struct {
		file string
		pose physics.Pose
	}
)

func (l *loader) track(file string) (*mesh.Track, error) {
	return cached(l, trackKey(file), func() (*mesh.Track, error) { return mesh.ReadTrack(l.Files, file) })
}

func (l *loader) shapeTrack(s *format.Shape) (*mesh.Track, error) {
	file, err := l.file(s.Source, "track")
	if err != nil {
		return nil, err
	}
	return l.track(file)
}

func (l *loader) road(s *format.Shape) (physics.Shape, error) {
	track, err := l.shapeTrack(s)
	if err != nil {
		return nil, err
	}
	return cached(l, roadKey{track, s.Wall}, func() (physics.Shape, error) { return track.Mesh(s.Wall) })
}

// line gives the closed line in the file that a key names, placed at a pose.
func (l *loader) line(s decode.Source, key string, pose physics.Pose) (*pilot.Line, error) {
	file, err := l.file(s, key)
	if err != nil {
		return nil, err
	}
	return cached(l, lineKey{file, pose}, func() (*pilot.Line, error) {
		read := l.trackPoints
		if mesh.KindOf(file) == mesh.KindModel {
			read = l.polylinePoints
		}
		points, err := read(file)
		if err != nil {
			return nil, err
		}
		turn := physics.Pose{Rotation: pose.Rotation}
		for i, p := range points {
			points[i].Position, points[i].Up = pose.Transform(p.Position), turn.Transform(p.Up)
		}
		return pilot.NewLine(points)
	})
}

func (l *loader) trackPoints(file string) ([]pilot.LinePoint, error) {
	track, err := l.track(file)
	if err != nil {
		return nil, err
	}
	sections := track.Points()
	points := make([]pilot.LinePoint, len(sections))
	for i, section := range sections {
		points[i] = pilot.LinePoint{Position: section.Position, Up: physics.Up, Bank: section.Bank, Left: section.Left, Right: section.Right}
	}
	return points, nil
}

func (l *loader) polylinePoints(file string) ([]pilot.LinePoint, error) {
	model, err := mesh.ReadModel(l.Files, file, mesh.ModelOptions{})
	if err != nil {
		return nil, err
	}
	lines := model.Polylines()
	if len(lines) != 1 {
		return nil, fmt.Errorf("%s holds %d polylines; export just the one to follow, as OBJ line elements", file, len(lines))
	}
	points := make([]pilot.LinePoint, len(lines[0].Points))
	for i, position := range lines[0].Points {
		points[i] = pilot.LinePoint{Position: position, Up: physics.Up}
	}
	return points, nil
}
