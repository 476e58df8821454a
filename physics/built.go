package physics

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// built is what the shapes that come from a constructor have in common.
type built struct {
	geometry *engine.Shape
	volume   solid
	// digest tells whether two shapes made apart are the same shape.
	digest func() [sha256.Size]byte
}

func newBuilt(shape Shape, geometry *engine.Shape, volume solid) built {
	return built{geometry, volume, sync.OnceValue(func() [sha256.Size]byte {
		return sha256.Sum256(shape.appendTo(nil))
	})}
}

// Bounds implements Shape.
func (b *built) Bounds() (low, high mgl64.Vec3) {
	if b.geometry == nil {
		return low, high
	}
	return b.geometry.Min, b.geometry.Max
}

func (b *built) solid() solid { return b.volume }

func (b *built) fingerprint() [sha256.Size]byte { return b.digest() }

func (h *Hull) form() (*engine.Shape, error) {
	if h == nil || h.geometry == nil {
		return nil, errNoShape
	}
	return h.geometry, nil
}

func (m *Mesh) form() (*engine.Shape, error) {
	if m == nil || m.geometry == nil {
		return nil, errNoShape
	}
	return m.geometry, nil
}

func (h *Heightfield) form() (*engine.Shape, error) {
	if h == nil || h.geometry == nil {
		return nil, errNoShape
	}
	return h.geometry, nil
}

func (c *Compound) form() (*engine.Shape, error) {
	if c == nil || c.geometry == nil {
		return nil, errNoShape
	}
	return c.geometry, nil
}

// fingerprinted is a shape that came from a constructor.
type fingerprinted interface{ fingerprint() [sha256.Size]byte }

func sameShape(a, b Shape) bool {
	if a == b {
		return true
	}
	left, leftOK := a.(fingerprinted)
	right, rightOK := b.(fingerprinted)
	return leftOK && rightOK && left.fingerprint() == right.fingerprint()
}

func checkPoints(points []mgl64.Vec3) error {
	for i := range points {
		if !within(&points[i], maxSize) {
			return checkVector(fmt.Sprintf("point %d", i), points[i], maxSize)
		}
	}
	return nil
}
