package scenes

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hoverkit/hoverkit/scenes/internal/load"
	"github.com/hoverkit/hoverkit/scenes/internal/source"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Scene is a checked scene with its assets. It is immutable, so goroutines may share it.
type Scene struct {
	name string
	plan *load.Plan
}

// Load reads the scene file at a path or, if there is none, the built-in scene of
// that name. Overrides are as for [Scene.With]. What is wrong with the scene or its
// assets comes all at once, as an [*Error].
func Load(pathOrName string, overrides ...string) (*Scene, error) {
	file, err := locate(pathOrName)
	if err != nil {
		return nil, err
	}
	return newScene(pathOrName, load.Recipe{Files: source.New(disk), File: file}.With(overrides))
}

// LoadFS is [Load] for a scene that is in fsys, with all that it refers to.
func LoadFS(fsys fs.FS, name string, overrides ...string) (*Scene, error) {
	return newScene(name, load.Recipe{Files: source.New(fsys), File: name}.With(overrides))
}

// Parse is [Load] for text, which it copies and treats as the file at path: errors
// name that path, and assets are read from disk beside it.
func Parse(path string, text []byte, overrides ...string) (*Scene, error) {
	recipe := load.Recipe{Files: source.New(disk), File: filepath.ToSlash(filepath.Clean(path))}
	recipe.Files.Put(recipe.File, slices.Clone(text))
	return newScene(path, recipe.With(overrides))
}

// With gives the scene with some values changed, and shares its assets. An override
// is PATH=VALUE, with the value in YAML:
//
//	crafts.bike.drive.damping=6
//	bodies.ball.velocity=[0, 0, -40]
//	bodies.ball.position.y=3
//
// A path picks an item of a list by name, by index from 0, or with * for all. The
// value null removes a key.
func (s *Scene) With(overrides ...string) (*Scene, error) {
	return newScene(s.name, s.plan.With(overrides))
}

func newScene(name string, recipe load.Recipe) (*Scene, error) {
	var problems tree.Problems
	plan := load.Load(recipe, &problems)
	if problems.Any() {
		return nil, newError(&problems)
	}
	return &Scene{name, plan}, nil
}

func locate(pathOrName string) (string, error) {
	info, err := os.Stat(pathOrName)
	if err == nil && !info.IsDir() {
		return filepath.ToSlash(filepath.Clean(pathOrName)), nil
	}
	if slices.Contains(catalogueNames(), pathOrName) {
		return catalogueFile(pathOrName), nil
	}
	if err == nil {
		return "", fmt.Errorf("%s is a folder; name a scene file in it, or use hoverkit test", pathOrName)
	}
	return "", notFound(pathOrName, err)
}

// Name is the path or built-in name that the scene was loaded by.
func (s *Scene) Name() string { return s.name }

// Description is the file's own.
func (s *Scene) Description() string { return s.plan.Description }

// Rate is in substeps a second.
func (s *Scene) Rate() float64 { return s.plan.Rate }

// Ticks is the number of substeps in a whole run.
func (s *Scene) Ticks() int64 { return s.plan.Ticks }

// Overrides returns a copy of those in effect, in order.
func (s *Scene) Overrides() []string { return slices.Clone(s.plan.Overrides) }

// Files lists the paths of all that the scene read from disk, its own file too, sorted:
// the files to watch for a change.
func (s *Scene) Files() (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(s.plan.Files.Read())) {
		if s.plan.Files.OnDisk(name) {
			paths = append(paths, filepath.FromSlash(name))
		}
	}
	return paths
}
