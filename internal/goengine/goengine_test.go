package goengine_test

import (
	"testing"

	"github.com/hoverkit/hoverkit/internal/conformance"
	"github.com/hoverkit/hoverkit/internal/goengine"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

var engine = physics.Engine(goengine.Driver())

func TestScenes(t *testing.T) {
	const acceptance = "../../testdata/acceptance/"
	scenetest.Options{Rollback: true}.Run(t, engine,
		acceptance+"hover", acceptance+"drive", acceptance+"collision/slide.yaml", acceptance+"collision/stack.yaml")
}

func TestConformance(t *testing.T) {
	const (
		unswept = "contacts are found where a step starts, not along its path"
		edges   = "a triangle or box knows nothing of its neighbours"
	)
	conformance.Run(t, conformance.Profile{
		Engine: engine,
		Lacks: []conformance.Feature{
			conformance.Capsules, conformance.Cylinders, conformance.Hulls, conformance.Compounds, conformance.Heightfields,
			conformance.Joints, conformance.Sensors, conformance.AllHits, conformance.ShapeCasts, conformance.Overlaps,
			conformance.ClosestPoints,
		},
		Shortfalls: map[string]string{
			"tunnel": unswept, "contact/impact": unswept, "near-miss": unswept, "extreme/rattle": unswept,
			"bounce/fast-and-glancing": unswept, "bounce/two-balls": unswept, "awkward/propeller": unswept,
			"awkward/plates-and-rods-rest": unswept, "awkward/plates-and-rods-at-speed": unswept,
			"awkward/graze-loses-no-ground": unswept, "extreme/turning-drum": unswept,
			"edge/landing": edges, "edge/half-pipe": edges, "edge/seam-of-boxes": edges,
			"bounce/elastic-for-ever": "a bounce ignores the gravity of its own step",
		},
	})
}
