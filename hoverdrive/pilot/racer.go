package pilot

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// RacerDef describes a Racer. Only Line is required.
type RacerDef struct {
	Line *Line
	// Speed is the most that it does, in m/s. At 0 it goes as fast as the craft can,
	// with boost.
	Speed float64
	// Offset shifts the line so many metres to the right, as far as the road allows.
	Offset float64
	// Traffic, if set, is shared with the racers that it must keep clear of.
	Traffic *Traffic
}

// Racer laps a Line in hover or flight mode, and brakes for corners and crests. It
// plans from the craft's settings, and again whenever they change. It is a
// [hoverdrive.Controller].
type Racer struct {
	seat
	plan    plan
	traffic *Traffic
	number  int // in its traffic
	state   racerState
}

type racerState struct {
	Timing   timing
	Started  bool
	Gravity  float64    // at the start, which the plan goes by, m/s²
	Position mgl64.Vec3 // of the craft in the last substep
	Distance float64    // along the line, m, within a lap
	Progress float64    // m
	Across   float64    // right of the line, m
	OffLine  float64    // m
	Speed    float64    // along the line, m/s

	Lane, NextLane float64 // that it holds, and that it is moving to; m to the right
	Queue          float64 // the speed that traffic allows, m/s
	Glance         float64 // time until it next looks at the traffic, s
}

// NewRacer makes an autopilot for a craft, which may be anywhere: it makes for the
// nearest part of the line. Add it to the craft's Sim with AddController.
func NewRacer(craft *hoverdrive.Craft, def RacerDef) (*Racer, error) {
	if err := def.check(craft); err != nil {
		return nil, fmt.Errorf("new racer: %w", err)
	}
	r := &Racer{seat: newSeat(craft), traffic: def.Traffic}
	r.plan.course = course{line: def.Line, offset: def.Offset, speed: cmp.Or(def.Speed, math.Inf(1)), hull: hullOf(craft)}
	r.plan.speeds = make([]float64, len(def.Line.stations))
	if def.Traffic != nil {
		def.Traffic.admit(r)
	}
	return r, nil
}

func (def *RacerDef) check(craft *hoverdrive.Craft) error {
	switch {
	case !craft.Exists():
		return errors.New("there is no craft")
	case def.Line == nil || len(def.Line.stations) == 0:
		return errors.New("there is no Line; make one with NewLine")
	case !(math.Abs(def.Offset) <= openGround):
		return fmt.Errorf("the Offset is %g; it must be within %g m", def.Offset, openGround)
	case def.Traffic != nil && len(def.Traffic.racers) > 0 && def.Traffic.racers[0].plan.line != def.Line:
		return errors.New("the Traffic is on another Line")
	}
	return checkAmount("Speed", def.Speed)
}

// Status reports laps and position.
func (r *Racer) Status() Status { return r.state.Timing.status(r.state.Progress, r.state.OffLine) }

// Control sets the craft's input for the next substep. It lets go in ModeOff, and
// does nothing once the craft is removed.
func (r *Racer) Control(sim *hoverdrive.Sim) error {
	if !r.craft.Exists() {
		return nil
	}
	var now situation
	r.sense(sim, &now)
	if !r.state.Started {
		r.state.Gravity = cmp.Or(now.gravity.Len(), standardGravity)
	}
	r.plan.update(sim.World(), r.settings, &r.handling, r.state.Gravity)
	at, away := r.locate(&now, sim.Dt())
	r.changeLane(&at, sim.Dt())
	var input hoverdrive.Input
	if now.mode != hoverdrive.ModeOff {
		want := r.wish(&now, &at, away)
		input = r.handling.input(&now, &want)
	}
	command(r.craft, input)
	return nil
}

// locate finds the craft on the line, and counts its laps. It returns the station
// abreast of it, and the way from there to the craft.
func (r *Racer) locate(now *situation, dt float64) (at station, away mgl64.Vec3) {
	const leap = 5 // m; a craft that moves this much more than its speed explains was put there
	s, line := &r.state, r.plan.line
	distance := s.Distance
	moved := !s.Started || now.position.Sub(s.Position).Len() > leap+2*dt*now.velocity.Add(now.frameVelocity).Len()
	if moved {
		distance = line.find(now.position, now.forward)
	}
	distance = math.Mod(line.slide(distance, now.position), line.Length())
	if s.Started {
		r.advance(line.gap(s.Distance, distance), dt)
	}
	at = line.at(distance)
	away = now.position.Sub(at.position)
	s.Started, s.Position, s.Distance = true, now.position, distance
	s.Across, s.Speed = away.Dot(at.right), now.velocity.Dot(at.forward)
	home := r.plan.onRoad(&at, r.plan.offset)
	if moved { // it eases across, since a dash would overshoot
		s.Lane, s.Glance = r.plan.onRoad(&at, home+within(s.Across-home, leap)), 0
	}
	s.OffLine = math.Abs(s.Across - home)
	if r.handling.flying {
		if at.toLeft+at.toRight < openGround { // a road is to be flown over, not through
			away = away.Sub(at.up().Mul(r.handling.hoverHeight + r.plan.hull.depth))
		}
		s.OffLine = math.Hypot(s.OffLine, away.Dot(at.up()))
	}
	i, _, _ := line.between(distance)
	now.surfaceDrag = r.plan.surfaceDrag(i)
	return at, away
}

func (r *Racer) advance(metres, dt float64) {
	s := &r.state
	s.Progress += metres
	s.Timing.Running += dt
	if past := s.Progress - float64(s.Timing.Laps+1)*r.plan.line.Length(); past >= 0 && metres > 0 {
		s.Timing.finishLap(dt * min(past/metres, 1))
	}
}

func (r *Racer) changeLane(at *station, dt float64) {
	s := &r.state
	if s.Glance -= dt; s.Glance <= 0 {
		s.NextLane, s.Queue = r.choose(at)
		s.Glance = glance
	}
	s.Lane = r.plan.onRoad(at, s.Lane+within(s.NextLane-s.Lane, laneChange*dt))
}

func (r *Racer) present() bool { return r.state.Started && r.craft.Exists() }

// AppendState adds what the racer remembers to a snapshot.
func (r *Racer) AppendState(data []byte) []byte { return appendState(data, &r.state) }

// RestoreState takes back what AppendState added.
func (r *Racer) RestoreState(data []byte) error {
	if r.traffic != nil {
		r.traffic.readmit(r)
	}
	return restoreState(data, &r.state, func(s *racerState) bool {
		return math.Abs(s.Distance) <= r.plan.line.Length() && s.Gravity >= 0 &&
			finite(s.Gravity, s.Position.Len(), s.Progress, s.Across, s.Speed, s.Lane, s.NextLane, s.Queue, s.Glance)
	})
}
