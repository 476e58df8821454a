// Package scenetest runs scene files as Go tests.
//
//	func TestScenes(t *testing.T) {
//		scenetest.Run(t, bullet.Engine(), "testdata/scenes")
//	}
package scenetest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// Options say how scenes are tested. The zero value checks their expectations.
type Options struct {
	Overrides []string // for every scene; see [scenes.Scene.With]
	Rollback  bool     // also see that [scenes.Scene.CheckRollback] passes
	Update    bool     // first write the traces that expectations compare with
}

// Run is [Options.Run] with the zero Options.
func Run(t *testing.T, engine physics.Engine, paths ...string) {
	t.Helper()
	Options{}.Run(t, engine, paths...)
}

// Run makes a parallel subtest of each scene that [scenes.Find] finds under the
// paths, named for its file without the extension. Each failed expectation is an
// error with its measured value and its line.
func (o Options) Run(t *testing.T, engine physics.Engine, paths ...string) {
	t.Helper()
	files, err := scenes.Find(paths...)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(testName(file, paths), func(t *testing.T) {
			t.Helper()
			t.Parallel()
			scene := o.load(t, engine, file)
			Check(t, engine, scene)
			if o.Rollback {
				if err := scene.CheckRollback(t.Context(), engine); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func (o Options) load(t *testing.T, engine physics.Engine, file string) *scenes.Scene {
	t.Helper()
	scene, err := scenes.Load(file, o.Overrides...)
	if err == nil && o.Update {
		if _, err = scene.UpdateTraces(t.Context(), engine); err == nil {
			scene, err = scenes.Load(file, o.Overrides...)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// Check runs one scene on one thread, reports each failed expectation as an error of
// t, and returns the result. If the scene cannot run, it ends the test.
func Check(t testing.TB, engine physics.Engine, scene *scenes.Scene) *scenes.Result {
	t.Helper()
	result, err := scene.Run(t.Context(), engine, scenes.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
		return result
	}
	for _, failure := range result.Failures() {
		t.Error(failure)
	}
	return result
}

// testName is a file's path from the folder that it was found in.
func testName(file string, paths []string) string {
	name := filepath.Base(file)
	for _, folder := range paths {
		if inside, err := filepath.Rel(folder, file); err == nil && inside != "." && filepath.IsLocal(inside) {
			name = inside
			break
		}
	}
	return filepath.ToSlash(strings.TrimSuffix(name, filepath.Ext(name)))
}
