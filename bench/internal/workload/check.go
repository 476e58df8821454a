package workload

import (
	"fmt"
	"math"

	"github.com/hoverkit/hoverkit/physics"
)

// Each check returns what it measured, or an error that says what is wrong.
// Comparisons are written so that a NaN fails.

// checkFleet allows one craft in a hundred to be out of line, since crowded
// fleets bump, but none under the ground.
func checkFleet(crafts []Box) (string, error) {
	var hovering int
	var speed float64
	for i, craft := range crafts {
		height := craft.Position.Y() - groundAt(craft.Position.X(), craft.Position.Z())
		if !(height > 0) {
			return "", fmt.Errorf("craft %d is %.2f m under the ground", i, -height)
		}
		if math.Abs(height-rideHeight) < 0.7 {
			hovering++
		}
		speed += craft.Velocity.Len() / float64(len(crafts))
	}
	if hovering*100 < len(crafts)*99 {
		return "", fmt.Errorf("only %d of %d crafts hover", hovering, len(crafts))
	}
	// The hills average out over a fleet, but not under one craft.
	tolerance := 0.05 + 0.15/math.Sqrt(float64(len(crafts)))
	if !(math.Abs(speed/cruisingSpeed()-1) < tolerance) {
		return "", fmt.Errorf("the mean speed is %.1f m/s, not %.1f", speed, cruisingSpeed())
	}
	return fmt.Sprintf("%d hover at %.1f m/s", hovering, speed), nil
}

func checkPile(boxes []Box) (string, error) {
	var inPlace int
	for i, box := range boxes {
		y := box.Position.Y()
		if !(y > 0.45 && y < pileSide+0.5) {
			return "", fmt.Errorf("box %d is at y = %.2f m", i, y)
		}
		if layer := i / (pileSide * pileSide); math.Abs(y-0.5-float64(layer)) < 0.25 {
			inPlace++
		}
	}
	return fmt.Sprintf("none fell through, %d stacked", inPlace), nil
}

func checkHeap(boxes []Box) (string, error) {
	var height, sunk float64
	for i, box := range boxes {
		y := box.Position.Y()
		if !(y > 0.25 && y < pileSide) {
			return "", fmt.Errorf("box %d is at y = %.2f m", i, y)
		}
		height, sunk = height+y/float64(len(boxes)), max(sunk, 0.5-y)
	}
	return fmt.Sprintf("none fell through, mean height %.1f m, lowest %.0f mm in the floor", height, 1000*sunk), nil
}

func countAwake(boxes []Box) (awake int) {
	for _, box := range boxes {
		if !box.Asleep {
			awake++
		}
	}
	return awake
}

// checkAsleep only counts the boxes that stay awake: they are slow, not wrong, and
// the time shows it.
func checkAsleep(boxes []Box) (string, error) {
	note, err := checkPile(boxes)
	return fmt.Sprintf("%d awake, %s", countAwake(boxes), note), err
}

func checkRays(rays []physics.Ray, distances []float64) (string, error) {
	var worst float64
	for i, ray := range rays {
		point := ray.Origin.Add(ray.Direction.Mul(distances[i]))
		gap := math.Abs(point.Y() - groundAt(point.X(), point.Z()))
		if !(gap < 0.002) {
			return "", fmt.Errorf("ray %d ends %.3f m from the ground", i, gap)
		}
		worst = max(worst, gap)
	}
	return fmt.Sprintf("all hit, within %.0e m", worst), nil
}
