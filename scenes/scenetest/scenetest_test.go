package scenetest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// spy gathers errors in place of failing.
type spy struct {
	testing.TB
	errors []string
}

func (s *spy) Error(args ...any) { s.errors = append(s.errors, fmt.Sprint(args...)) }

func TestCheckReportsEachFailure(t *testing.T) {
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		t.Skip(err)
	}
	world.Close()
	scene, err := scenes.Parse("s.yaml", []byte(`duration: 0
bodies: [{name: a, shape: {sphere: 1}}]
expect:
  - {value: a.x, max: 1}
  - {value: a.y, min: 1}
`))
	require.NoError(t, err)
	seen := &spy{TB: t}
	Check(seen, bullet.Engine(), scene)
	assert.Equal(t, []string{"s.yaml:5: a.y is 0 at 0 s; expected at least 1"}, seen.errors)
}

func TestSubtestsAreNamedFromTheirFolder(t *testing.T) {
	assert.Equal(t, "hover/kerb", testName(filepath.FromSlash("../data/hover/kerb.yaml"), []string{"race", "../data"}))
	assert.Equal(t, "race", testName("race", []string{"race", "../data"}))
}
