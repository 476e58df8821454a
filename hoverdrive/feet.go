package hoverdrive

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// A foot is tied to an anchor on the ground by a critically damped spring, since
// friction from velocity alone would creep.
const (
	footFrequency = 2 * math.Pi * 6 // rad/s, so that 1 g stretches it by 7 mm
	footSweeps    = 6
	// lostAnchor, in metres, is further than any foot stretches: it stands on another body.
	lostAnchor = 0.5
)

// foot is the end of a leg for one substep, in the craft's axes.
type foot struct {
	planted     bool
	compressing bool
	compression float64
	arm         vec // from the centre of mass
	normal      vec
	velocity    vec // against the ground
	stretch     vec // from its anchor, along the ground
	grip        vec // its force besides the leg's, per unit of the craft's mass
}

// plantFeet finds the legs in contact, anchors those that have just landed, and
// reports whether there are any.
func (d *Drive) plantFeet(s *substep, hits []physics.Hit) bool {
	t, gear := d.tuning, &d.state.Gear
	was := gear.Planted
	gear.Planted = 0
	for i := range t.legs {
		p, f, hit := &d.probes[len(t.points)+i], &s.feet[i], &hits[i]
		p.miss()
		*f = foot{}
		distance := hit.Distance - t.legs[i].backoff
		compression := t.Gear.Travel*gear.Extension - distance
		if !hit.Found() || compression < 0 || gear.Extension == 0 {
			gear.Anchors[i] = mgl64.Vec3{}
			continue
		}
		gear.Planted |= 1 << i
		p.body, p.distance, p.normal, p.surface = hit.Body, distance, s.axes.local(vecOf(&hit.Normal)), hit.Surface
		f.planted, f.compression, f.normal, f.arm = true, compression, p.normal, t.legs[i].arm.sub(vec{y: distance})
		f.velocity = s.velocity.add(s.spin.cross(f.arm)).sub(s.axes.local(vecOf(&hit.Velocity)))
		f.compressing = f.velocity.dot(f.normal) < 0

		stretch := s.place(d, f.arm).Sub(d.groundUnder(s, i).Transform(gear.Anchors[i]))
		f.stretch = s.axes.local(vecOf(&stretch)).across(f.normal)
		if was&(1<<i) == 0 || stretch.Len() > lostAnchor {
			d.anchor(s, i, vec{})
		}
	}
	return gear.Planted != 0
}

func (d *Drive) groundUnder(s *substep, leg int) physics.Pose {
	var pose physics.Pose
	if len(s.under) > 0 {
		pose = s.under[len(d.tuning.points)+leg].Pose
	}
	pose.Rotation = cmp.Or(pose.Rotation, mgl64.QuatIdent())
	return pose
}

// anchor ties a foot down so that it has a given stretch.
func (d *Drive) anchor(s *substep, leg int, stretch vec) {
	f := &s.feet[leg]
	f.stretch = stretch
	d.state.Gear.Anchors[leg] = d.groundUnder(s, leg).Local(physics.Pose{Position: s.place(d, f.arm.sub(stretch))}).Position
}

// gripFeet finds each foot's friction, implicitly, by sweeping over them. It carries on
// from the grip that they have, which gain already includes.
func (d *Drive) gripFeet(s *substep, springs []spring, gain *acceleration) {
	t := d.tuning
	var stiffness, damping, step [MaxLegs]float64
	for i := range springs {
		if f := &s.feet[i]; f.planted {
			w := s.dampingOn(t, len(t.points)+i, 2*footFrequency) / 2
			stiffness[i] = t.legs[i].share * w * w
			damping[i] = t.legs[i].share*2*w + stiffness[i]*t.dt
			step[i] = 1 / (1 + damping[i]*t.dt*t.slideMobility(f))
		}
	}
	for sweep := range footSweeps {
		for turn := range springs {
			i := turn
			if sweep%2 == 1 { // there and back, so that no foot is favoured
				i = len(springs) - 1 - turn
			}
			f := &s.feet[i]
			if !f.planted {
				continue
			}
			slide := f.velocity.plus(t.dt, gain.at(f.arm)).across(f.normal)
			wanted := f.stretch.times(-stiffness[i]).plus(-damping[i], slide)
			lean := t.legLean(f, i, springs[i].push)
			friction := f.grip.add(lean)
			grip := friction.plus(step[i], wanted.sub(friction)).within(t.Gear.Friction * springs[i].push).sub(lean)
			gain.push(t, f.arm, grip.sub(f.grip))
			f.grip = grip
		}
	}
}

// legLean is the part of a leg's own force that lies along the ground. Only friction can
// supply it, or a craft that stands askew would push itself along.
func (t *tuning) legLean(f *foot, leg int, push float64) vec {
	return vec{y: push - t.adhesion()*t.legs[leg].share}.across(f.normal)
}

// slideMobility bounds how much a foot accelerates along the ground for a unit of grip.
func (t *tuning) slideMobility(f *foot) float64 {
	spun := func(direction vec) float64 {
		lever := f.arm.cross(direction)
		return lever.dot(t.mobility.apply(lever))
	}
	return 1 + spun(vec{x: 1}) + spun(vec{y: 1}) + spun(vec{z: 1}) - spun(f.normal)
}

// dragAnchor lets the anchor of a sliding foot follow it.
func (d *Drive) dragAnchor(s *substep, leg int, push float64) {
	t, f := d.tuning, &s.feet[leg]
	if limit := t.Gear.Friction * push; f.grip.add(t.legLean(f, leg, push)).length() >= limit*(1-1e-9) {
		d.anchor(s, leg, f.stretch.within(limit*t.legs[leg].perShare/(footFrequency*footFrequency)))
	}
}
