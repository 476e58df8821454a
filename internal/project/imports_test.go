// Package project_test checks the repository as a whole: its imports and its docs.
package project_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	root   = "../.."
	module = "github.com/hoverkit/hoverkit/"
)

// goList gives the words of each line that go list prints, by the first of them.
func goList(t *testing.T, args ...string) map[string][]string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	var complaints strings.Builder
	command.Dir, command.Stderr = root, &complaints
	out, err := command.Output()
	require.NoError(t, err, complaints.String())
	lines := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		lines[words[0]] = words[1:]
	}
	return lines
}

func under(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", module+folder+"/") })
}

func TestImportsPointOneWay(t *testing.T) {
	engines := []string{"bullet", "jolt", "cgo", "internal/goengine"}
	// What each part may not reach, however indirectly.
	forbidden := map[string][]string{
		"internal/engine": {"physics"},
		"cgo":             {"physics"},
		"physics":         append([]string{"hoverdrive", "mesh", "scenes", "netcode"}, engines...),
		"bullet":          {"hoverdrive", "mesh", "scenes", "netcode", "jolt", "cgo/jolt"},
		"jolt":            {"hoverdrive", "mesh", "scenes", "netcode", "bullet", "cgo/bullet"},
		"hoverdrive":      append([]string{"mesh", "scenes", "netcode"}, engines...),
		"mesh":            append([]string{"hoverdrive", "scenes", "netcode"}, engines...),
		"scenes":          append([]string{"netcode", "internal/viewer"}, engines...),
		"netcode":         append([]string{"scenes", "mesh", "internal/viewer"}, engines...),
		"internal/viewer": engines,
	}
	packages := goList(t, "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	require.Contains(t, packages[module+"scenes"], module+"physics")
	for path, dependencies := range packages {
		for _, dependency := range dependencies {
			for part, above := range forbidden {
				assert.False(t, under(path, part) && under(dependency, above...), "%s reaches %s", path, dependency)
			}
			host, _, _ := strings.Cut(dependency, "/")
			foreign := strings.Contains(host, ".") && !strings.HasPrefix(dependency, module) && !strings.Contains(dependency, "/mathgl/")
			// mathgl itself brings one package of x/image, for its types.
			if foreign && dependency != "golang.org/x/image/math/f64" {
				assert.False(t, under(path, "physics", "bullet", "jolt", "hoverdrive"), "the library package %s needs %s", path, dependency)
			}
		}
	}
}
