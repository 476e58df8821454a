package conformance

import (
	"errors"
	"slices"

	"github.com/hoverkit/hoverkit/physics"
)

// Feature is a part of the contract that an engine may refuse.
type Feature string

// The Features. Every engine has boxes, spheres, planes, meshes and rays.
const (
	Capsules      Feature = "capsule"
	Cylinders     Feature = "cylinder"
	Hulls         Feature = "hull"
	Compounds     Feature = "compound"
	Heightfields  Feature = "heightfield"
	Joints        Feature = "joint"
	Sensors       Feature = "sensor"
	Liquids       Feature = "liquid"
	AllHits       Feature = "all hits"
	ShapeCasts    Feature = "shape cast"
	Overlaps      Feature = "overlap"
	ClosestPoints Feature = "closest point"
)

func (t *trial) has(feature Feature) bool { return !slices.Contains(t.Lacks, feature) }

func (t *trial) need(feature Feature) {
	if !t.has(feature) {
		panic(skipped{})
	}
}

var featureCases = []testCase{{"refusals", 1, refusesWhatItLacks}}

func refusesWhatItLacks(t *trial) {
	w := t.space()
	ball := physics.Sphere{Radius: 1}
	anchor := w.add(physics.Dynamic(ball, 1))
	adding := func(def physics.BodyDef) error { return errorOf(w.AddBody(def.At(t.direction().Mul(50)))) }
	sensor, liquid := physics.Static(ball), physics.Static(ball)
	sensor.Sensor, liquid.Liquid = true, true
	answers := map[Feature]error{
		Capsules:      adding(physics.Static(physics.Capsule{Radius: 1, Height: 3})),
		Cylinders:     adding(physics.Static(physics.Cylinder{Radius: 1, Height: 3})),
		Hulls:         adding(physics.Static(t.hull(1))),
		Compounds:     adding(physics.Static(must(physics.NewCompound([]physics.Child{{Shape: ball}})))),
		Heightfields:  adding(physics.Static(heightfield(2, 1, level))),
		Sensors:       adding(sensor),
		Liquids:       adding(liquid),
		Joints:        errorOf(w.AddJoint(physics.JointDef{Kind: physics.JointBall, A: anchor})),
		AllHits:       errorOf(w.CastRayAll(physics.Ray{Direction: physics.Up, Length: 1}, physics.Filter{})),
		ShapeCasts:    errorOf(w.CastShape(ball, physics.Pose{}, physics.Up, physics.Filter{})),
		Overlaps:      errorOf(w.Overlap(ball, physics.Pose{}, physics.Filter{})),
		ClosestPoints: errorOf(w.ClosestPoint(vec{}, 1, physics.Filter{})),
	}
	for feature, err := range answers {
		if t.has(feature) {
			checkf(err == nil, "%s: %v", feature, err)
		} else {
			checkf(errors.Is(err, errors.ErrUnsupported), "%s is listed as lacking, but gave the error %v", feature, err)
		}
	}
	w.step()
}

func errorOf[T any](_ T, err error) error { return err }
