package hoverdrive

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

const (
	// legForesight is how far past its foot a leg looks. A stiff leg that knew nothing of
	// the ground until it was compressed would chatter.
	legForesight = 0.25 // m
	// lostAnchor is further than any foot stretches: it has come to stand on another body.
	lostAnchor = 0.5 // m
)

// foot is the end of a leg that is on or near the ground, for one substep, in the craft's axes.
type foot struct {
	index       int // of its leg
	share       float64
	compression float64 // negative until it touches
	arm, normal vec     // from the centre of mass, and of the ground
	velocity    vec     // against the ground
	outside     vec     // its acceleration from all but the legs' springs and friction

	// These are zero until it touches.
	stretch    vec     // from its anchor, along the ground
	adhesion   float64 // its pull
	maxDamping float64 // that the body under it can take
	frequency  float64 // of its anchor's spring, rad/s

	compressing               bool
	leg                       spring
	grip                      vec     // its friction, per unit of the craft's mass
	legFirmness, gripFirmness float64 // the part of each spring's force that is within its limit
}

// findFeet lists the legs that are on or near the ground.
func (d *Drive) findFeet(s *substep, hits []physics.Hit) {
	t, gear := d.tuning, &d.state.Gear
	planted := gear.Planted
	gear.Planted, s.feet = 0, s.feet[:0]
	for i := range t.legs {
		p, hit := &d.probes[len(t.points)+i], &hits[i]
		p.miss()
		distance := hit.Distance - t.legs[i].backoff
		if hit.Found() && gear.Extension > 0 {
			f := foot{
				index: i, share: t.legs[i].share, compression: t.Gear.Travel*gear.Extension - distance,
				arm: t.legs[i].arm.Sub(vec{Y: distance}), normal: s.axes.Local(vecOf(&hit.Normal)), legFirmness: 1, gripFirmness: 1,
			}
			f.velocity = s.velocity.Add(s.spin.Cross(f.arm)).Sub(s.axes.Local(vecOf(&hit.Velocity)))
			f.compressing = f.velocity.Dot(f.normal) < 0
			if f.compression >= 0 {
				p.body, p.distance, p.normal, p.surface = hit.Body, distance, f.normal, hit.Surface
				d.plant(s, &f, planted&(1<<i) != 0)
			}
			s.feet = append(s.feet, f)
		}
		if p.body == 0 {
			gear.Anchors[i] = mgl64.Vec3{}
		}
	}
}

// plant gives a foot in contact its hold on the ground.
func (d *Drive) plant(s *substep, f *foot, anchored bool) {
	t, gear := d.tuning, &d.state.Gear
	gear.Planted |= 1 << f.index
	f.adhesion, f.maxDamping = t.adhesion()*f.share, s.dampingOn(t, len(t.points)+f.index, math.Inf(1))
	f.frequency = atMost(footFrequency, f.maxDamping/2)
	stretch := s.place(d, f.arm).Sub(d.groundUnder(s, f).Transform(gear.Anchors[f.index]))
	if anchored && stretch.Len() < lostAnchor {
		f.stretch = s.axes.Local(vecOf(&stretch)).Across(f.normal)
	} else {
		d.anchor(s, f, vec{})
	}
}

func (d *Drive) groundUnder(s *substep, f *foot) physics.Pose {
	var pose physics.Pose
	if len(s.under) > 0 {
		pose = s.under[len(d.tuning.points)+f.index].Pose
	}
	pose.Rotation = cmp.Or(pose.Rotation, mgl64.QuatIdent())
	return pose
}

// anchor ties a foot down so that it has a given stretch.
func (d *Drive) anchor(s *substep, f *foot, stretch vec) {
	d.state.Gear.Anchors[f.index] = d.groundUnder(s, f).Local(physics.Pose{Position: s.place(d, f.arm.Sub(stretch))}).Position
}

// dragAnchor lets the anchor of a sliding foot follow it.
func (d *Drive) dragAnchor(s *substep, f *foot) {
	if f.gripFirmness < 1 || f.share == 0 {
		d.anchor(s, f, f.stretch.Within(f.grip.Length()*d.tuning.legs[f.index].perShare/(f.frequency*f.frequency)))
	}
}
