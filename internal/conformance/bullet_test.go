//go:build cgo

package conformance_test

import (
	"testing"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/internal/conformance"
)

func TestBullet(t *testing.T) {
	conformance.Run(t, conformance.Profile{Engine: bullet.Engine()})
}
