package pilot

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// tiny stands in for zero under a division.
const tiny = 1e-9

func lerp(a, b, part float64) float64 { return a + (b-a)*part }

// within limits a value to the range from -limit to limit.
func within(value, limit float64) float64 { return mgl64.Clamp(value, -limit, limit) }

// axis is the input that gives a wanted effect when full input gives the other.
func axis(wanted, full float64) float64 { return within(wanted/max(full, tiny), 1) }

func checkAmount(name string, value float64) error {
	if value >= 0 && value <= maxCoordinate {
		return nil
	}
	return fmt.Errorf("the %s is %g; it must be from 0 to %g", name, value, maxCoordinate)
}

func checkPosition(position mgl64.Vec3) error {
	if position.Len() <= maxCoordinate {
		return nil
	}
	return fmt.Errorf("the Position is %v; it must be within %g m of the origin", position, maxCoordinate)
}
