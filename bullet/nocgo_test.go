//go:build !cgo

package bullet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/physics"
)

func TestSaysThatItNeedsCgo(t *testing.T) {
	_, err := bullet.NewWorld(physics.DefaultWorldDef())
	require.ErrorContains(t, err, "CGO_ENABLED=1")
}
