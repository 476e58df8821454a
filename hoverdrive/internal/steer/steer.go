// Package steer turns a craft toward a direction, for autopilots and the aim director.
package steer

import "github.com/go-gl/mathgl/mgl64"

// Axis is one of a craft's axes of rotation.
type Axis struct {
	Rate     float64 // at full input, rad/s
	Response float64 // how fast the drive approaches the commanded rate, 1/s
}

// Quickness is how fast, per second, Input makes the rate of turn follow. Its cap
// keeps the loop calm at 30 substeps a second.
func Quickness(response float64) float64 { return min(2.5*response, 15) }

// Gain is how fast, per second, Input takes out an error in direction.
func Gain(response float64) float64 { return Quickness(response) / 3 }

// Input closes an angle to a target that itself turns at lead, from a present spin,
// both in rad/s. It overdrives a sluggish craft, to make it answer sooner.
func (a Axis) Input(angle, lead, spin float64) float64 {
	if a.Rate == 0 || a.Response == 0 {
		return 0
	}
	wanted := mgl64.Clamp(lead+angle*Gain(a.Response), -a.Rate, a.Rate)
	wanted += (wanted - spin) * max(Quickness(a.Response)/a.Response-1, 0)
	return mgl64.Clamp(wanted/a.Rate, -1, 1)
}
