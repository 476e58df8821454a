package main

import (
	"fmt"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/audit"
	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/internal/probe"
)

type probeReport struct {
	Passed           bool           `json:"passed"`
	Engine           string         `json:"engine"`
	Craft            string         `json:"craft"`
	Against          []string       `json:"against"`
	Speeds           [2]float64     `json:"speeds"`
	Sites            int            `json:"sites"`
	Throws           int            `json:"throws"`
	Slides           int            `json:"slides"`
	Triangles        int            `json:"triangles"`
	CoveredTriangles int            `json:"covered_triangles"`
	Area             float64        `json:"area"`
	CoveredArea      float64        `json:"covered_area"`
	Coverage         float64        `json:"coverage"` // of the area, 0 to 1
	Tunnels          int            `json:"tunnels"`
	Snags            int            `json:"snags"`
	Findings         []probeFinding `json:"findings"`
}

type probeFinding struct {
	Kind       string     `json:"kind"`
	Against    string     `json:"against"`
	Point      mgl64.Vec3 `json:"point"`
	Trial      string     `json:"trial"`
	Speed      float64    `json:"speed"`
	Scene      string     `json:"scene,omitempty"`
	Reproduces bool       `json:"reproduces"`
}

func newProbeReport(plan probe.Plan, found *probe.Report) *probeReport {
	r := &probeReport{
		Passed: len(found.Findings) == 0 && found.CoveredTriangles > 0,
		Engine: plan.Engine.Name(), Craft: plan.Hull.Name, Speeds: plan.Speeds,
		Sites: found.Sites, Throws: found.Throws, Slides: found.Slides,
		Triangles: found.Triangles, CoveredTriangles: found.CoveredTriangles,
		Area: found.Area, CoveredArea: found.CoveredArea, Coverage: min(found.CoveredArea/found.Area, 1),
		Findings: []probeFinding{},
	}
	for _, body := range plan.Level {
		r.Against = append(r.Against, body.Name)
	}
	for _, finding := range found.Findings {
		trial := "throw"
		if finding.Trial.Slide {
			trial = "slide"
		}
		if finding.Kind == audit.Tunnel {
			r.Tunnels++
		} else {
			r.Snags++
		}
		r.Findings = append(r.Findings, probeFinding{
			Kind: string(finding.Kind), Against: finding.Against, Point: finding.Point, Trial: trial, Speed: finding.Trial.Start.Velocity.Len(),
		})
	}
	return r
}

func (r *probeReport) print(to io.Writer) error {
	out := newTable(to)
	fmt.Fprintf(out, "%q against %s on %s, at %g to %g m/s\n", r.Craft, someNames(r.Against), r.Engine, r.Speeds[0], r.Speeds[1])
	fmt.Fprintf(out, "%s and %s at %s\n", plural.Of(r.Throws, "throw"), plural.Of(r.Slides, "slide"), plural.Of(r.Sites, "site"))
	fmt.Fprintf(out, "covered %d of %s, with %.1f%% of the area\n",
		r.CoveredTriangles, plural.Of(r.Triangles, "triangle"), math.Floor(1000*r.Coverage+1e-6)/10)
	if r.Sites < r.Triangles {
		fmt.Fprintf(out, "--sites %d would aim at every triangle\n", r.Triangles)
	}
	var unwritten int
	for _, finding := range r.Findings {
		if finding.Scene == "" {
			unwritten++
			continue
		}
		fmt.Fprintf(out, "%s\t%s at %.1f m/s\t%q at %s\t%s", finding.Kind, finding.Trial, finding.Speed, finding.Against, shortPoint(finding.Point), finding.Scene)
		if !finding.Reproduces {
			fmt.Fprint(out, " (which does not repeat it)")
		}
		fmt.Fprintln(out)
	}
	if unwritten > 0 {
		fmt.Fprintf(out, "and %d with no scene; raise --max-scenes\n", unwritten)
	}
	if r.CoveredTriangles == 0 {
		fmt.Fprintln(out, "the hull reached no part of the level; check the scale of both")
	}
	fmt.Fprintf(out, "%s, %s\n", plural.Of(r.Tunnels, "tunnel"), plural.Of(r.Snags, "snag"))
	return out.Flush()
}
