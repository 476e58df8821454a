// Package load turns a scene file into a Plan: checked, in SI units, with its
// assets made into shapes, and with nothing left to do but add it to a world.
package load

import (
	"maps"
	"strings"

	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/source"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Recipe is all that a Plan is made from.
type Recipe struct {
	Files     *source.Files
	File      string   // the scene's own
	Overrides []string // each PATH=VALUE
	cache     map[any]any
}

// With gives a recipe with further overrides, which shares the files and assets
// that this one has loaded and leaves it unchanged.
func (r Recipe) With(overrides []string) Recipe {
	all := append(append([]string(nil), r.Overrides...), overrides...)
	return Recipe{r.Files.Fork(), r.File, all, maps.Clone(r.cache)}
}

// OverrideFile stands for the file in the Place of an override's value.
const OverrideFile = "--set"

// MaxOverrides is the limit on a Recipe's.
const MaxOverrides = 10_000

// loader holds what the stages of one Load share.
type loader struct {
	Recipe
	problems *tree.Problems
	plan     *Plan
	grid     map[*pilot.Line]int // how many crafts start on each line
	values   int                 // in the bodies so far, with their from files
}

// Load makes the plan. It is of no use if there are problems.
func Load(recipe Recipe, problems *tree.Problems) *Plan {
	if len(recipe.Overrides) > MaxOverrides {
		problems.Add(tree.Place{File: recipe.File}, "", "the overrides are past the limit of %d; put them in a file", MaxOverrides)
		return nil
	}
	if recipe.cache == nil {
		recipe.cache = map[any]any{}
	}
	l := &loader{Recipe: recipe, problems: problems, plan: &Plan{Recipe: recipe}, grid: map[*pilot.Line]int{}}
	root := l.document(l.File, tree.Place{File: l.File}, "")
	if root == nil || !l.checkVersion(root) {
		return nil
	}
	root, whole := l.expandScene(l.override(root, true))
	if whole && len(l.Overrides) > 0 {
		l.values = 0
		root, _ = l.expandScene(l.override(root, false)) // a value may bring a "from" of its own
	}
	if l.values <= tree.MaxValues {
		var scene format.Scene
		decode.Into(&scene, format.Type(), root, problems)
		l.scene(&scene)
	}
	return l.plan
}

type documentKey string

// document reads a file that must hold a map. It gives nil after a problem.
func (l *loader) document(name string, from tree.Place, key string) *tree.Node {
	if root, ok := l.cache[documentKey(name)]; ok {
		return root.(*tree.Node)
	}
	data, err := l.Files.Bytes(name, tree.MaxBytes)
	if err != nil {
		l.problems.Add(from, key, "cannot read %s: %v", name, err)
		return nil
	}
	root := tree.Parse(name, data, l.problems)
	switch {
	case root == nil:
	case root.Kind == tree.Null:
		l.problems.Add(root.Place, "", "the file is empty; hoverkit new writes a scene to start from")
		root = nil
	case root.Kind != tree.Map:
		l.problems.Add(root.Place, "", "expected a map of keys, found %s; hoverkit new writes a scene to start from", root.Describe())
		root = nil
	}
	l.cache[documentKey(name)] = root
	return root
}

// checkVersion refuses a later format before its keys are called unknown.
func (l *loader) checkVersion(root *tree.Node) bool {
	version := root.Get("version")
	if version != nil && version.Number > format.Version {
		l.problems.Add(version.Place, "version", "this Hoverkit reads version %d, not %s; upgrade it", format.Version, version.Text)
		return false
	}
	return true
}

// override applies the overrides of "from", which must come before the files are
// merged, or else all the others, which must come after.
func (l *loader) override(root *tree.Node, from bool) *tree.Node {
	at := tree.Place{File: OverrideFile}
	for _, override := range l.Overrides {
		path, text, ok := strings.Cut(override, "=")
		path = strings.TrimSpace(path)
		if from != (path == "from" || strings.HasSuffix(path, ".from") && !strings.HasPrefix(path, "expect")) {
			continue
		}
		if text = strings.TrimSpace(text); !ok || text == "" {
			l.problems.Add(at, path, "the override has no value; write PATH=VALUE, such as crafts.bike.drive.damping=6")
			continue
		}
		value := tree.Value(text, at, path, l.problems)
		if value == nil {
			continue
		}
		if changed, err := decode.Set(root, format.Type(), path, value); err != nil {
			l.problems.Add(at, path, "%v", err)
		} else {
			root = changed
		}
	}
	return root
}

// resolve finds the file that a value names. A path in an override is tried from
// the working directory, as a shell would complete it, and then from the scene.
func (l *loader) resolve(reference *tree.Node, key string) (string, bool) {
	name, err := source.Resolve(reference.File, reference.Text)
	if err != nil {
		l.problems.Add(reference.Place, key, "%v", err)
		return "", false
	}
	if reference.File == OverrideFile && !l.exists(name) {
		if beside, _ := source.Resolve(l.File, reference.Text); l.exists(beside) {
			name = beside
		}
	}
	return name, true
}

func (l *loader) exists(name string) bool {
	_, err := l.Files.Stat(name)
	return err == nil
}
