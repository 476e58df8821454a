package project_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/internal/manual"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

func examples(t *testing.T, language string) []manual.Example {
	t.Helper()
	found, err := manual.Examples(root, language)
	require.NoError(t, err)
	require.NotEmpty(t, found)
	return found
}

func TestLinksLeadSomewhereAndTheReadmeListsEveryPage(t *testing.T) {
	pages, err := manual.Pages(root)
	require.NoError(t, err)
	link := regexp.MustCompile(`\]\(([^):#]+)[)#]`)
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(root, filepath.Dir(path), match[1]))
			assert.NoError(t, err, path)
		}
		if path != "README.md" {
			assert.True(t, strings.Contains(pages["README.md"], "("+path+")"), "the README does not list %s", path)
		}
	}
}

// setting is what a fragment of Go in the docs may take for granted.
const setting = `package example

import (
	"context"
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"@bullet"
	"@hoverdrive"
	"@hoverdrive/pilot"
	"@hoverdrive/view"
	"@jolt"
	"@mesh"
	"@netcode"
	"@physics"
	"@scenes"
	"@scenes/scenetest"
)

var (
	ctx       context.Context
	err       error
	frameTime time.Duration
	world     *physics.World
	sim       *hoverdrive.Sim
	craft     *hoverdrive.Craft
	input     hoverdrive.Input
	points    []pilot.LinePoint
	traffic   *pilot.Traffic
	address   netcode.Address
)
`

func TestGoExamplesCompile(t *testing.T) {
	exports := goList(t, "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./bullet", "./jolt", "./netcode", "./scenes/scenetest")
	files := token.NewFileSet()
	imports := importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		if len(exports[path]) == 0 {
			return nil, os.ErrNotExist
		}
		return os.Open(exports[path][0])
	})
	for _, example := range examples(t, "go") {
		source := fmt.Sprintf("//line %s\n%s", example.Place, example.Text)
		if !strings.HasPrefix(example.Text, "func ") {
			source = "func example() {\n" + source + "}"
		}
		file, err := parser.ParseFile(files, example.Place, strings.ReplaceAll(setting, "@", module)+source, 0)
		if !assert.NoError(t, err) {
			continue
		}
		config := types.Config{Importer: imports, Error: func(err error) {
			var problem types.Error
			if !errors.As(err, &problem) || !strings.Contains(problem.Msg, "and not used") {
				t.Error(err)
			}
		}}
		_, _ = config.Check("example", files, []*ast.File{file}, nil) // each error went to config.Error
	}
}

// The examples of docs/scenes.md refer to each other, and package scenes runs them.
func TestSceneExamplesPass(t *testing.T) {
	enginetest.Need(t, bullet.Engine())
	for _, example := range examples(t, "yaml") {
		if strings.HasPrefix(example.Place, "docs/scenes.md") {
			continue
		}
		if strings.HasPrefix(example.Text, "drive:") {
			example.Text = "crafts:\n- name: bike\n  sockets: {tail: [0, -0.3, 2]}\n  " + strings.ReplaceAll(example.Text, "\n", "\n  ")
		}
		scene, err := scenes.Parse(example.Place, []byte(example.Text))
		require.NoError(t, err)
		scenetest.Check(t, bullet.Engine(), scene)
	}
}

func TestTheBindingsExampleLoads(t *testing.T) {
	for _, example := range examples(t, "json") {
		var bindings pilot.Bindings
		require.NoError(t, json.Unmarshal([]byte(example.Text), &bindings), example.Place)
		_, err := pilot.NewPlayer(bindings)
		require.NoError(t, err, example.Place)
	}
}
