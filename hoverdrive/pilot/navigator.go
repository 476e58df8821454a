package pilot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/internal/vec"
	"github.com/hoverkit/hoverkit/physics"
)

// Waypoint is a place to pass through or stop at.
type Waypoint struct {
	Position mgl64.Vec3 // m, in the route's frame; a hovering craft ignores its height
	Speed    float64    // the most on the way there, m/s; 0 takes the route's
	Wait     float64    // s to stay
	// Dock makes the craft stop here, sink straight down onto its landing gear and
	// switch off. It waits from the moment it is docked, and then takes off.
	Dock bool
}

// NavigatorDef describes a Navigator. Only Waypoints is required.
type NavigatorDef struct {
	Waypoints []Waypoint
	Speed     float64 // the most that it does against the frame, m/s; 0 is the craft's MaxSpeed
	Loop      bool    // start again after the last waypoint, instead of staying there
	// Radius is how near a waypoint counts as passing it, in metres; 0 means 2. A
	// wider one allows faster turns.
	Radius float64
	// Frame is a body, such as a carrier, that the waypoints move with. Zero is the
	// world. If the body is removed, the craft is left without input.
	Frame physics.BodyID
}

// Navigator drives or flies a craft straight from waypoint to waypoint. It does not
// look out for obstacles. It is a [hoverdrive.Controller].
type Navigator struct {
	seat
	def   NavigatorDef
	state navigatorState
}

// phase is what a navigator is doing about its present waypoint.
type phase uint8

const (
	travelling phase = iota
	sinking
	waiting
	finished
)

// navigatorState has its vectors in the route's frame.
type navigatorState struct {
	Timing  timing
	Started bool
	Phase   phase
	Mode    hoverdrive.Mode // to take up again after docking
	Next    uint32          // the present waypoint
	Waited  float64         // s

	From, Heading, Trim       mgl64.Vec3
	Passed, Progress, OffLine float64 // m; Passed is the length of the finished legs
}

// NewNavigator makes an autopilot for a craft. It copies the waypoints. Add it to
// the craft's Sim with AddController.
func NewNavigator(craft *hoverdrive.Craft, def NavigatorDef) (*Navigator, error) {
	if !craft.Exists() {
		return nil, errors.New("new navigator: there is no craft")
	}
	n := &Navigator{seat: newSeat(craft), def: def}
	if err := def.check(&n.handling); err != nil {
		return nil, fmt.Errorf("new navigator: %w", err)
	}
	n.def.Waypoints, n.def.Radius = slices.Clone(def.Waypoints), cmp.Or(def.Radius, 2)
	return n, nil
}

func (def *NavigatorDef) check(h *handling) error {
	if len(def.Waypoints) == 0 {
		return errors.New("there are no waypoints")
	}
	if def.Loop && len(def.Waypoints) == 1 {
		return errors.New("a loop needs at least 2 waypoints")
	}
	for i, point := range def.Waypoints {
		err := cmp.Or(checkPosition(point.Position), checkAmount("Speed", point.Speed), checkAmount("Wait", point.Wait))
		if point.Dock && !h.hasLegs {
			err = errors.New("the craft has no landing gear to dock on")
		}
		if err != nil {
			return fmt.Errorf("waypoint %d: %w", i, err)
		}
	}
	return cmp.Or(checkAmount("Speed", def.Speed), checkAmount("Radius", def.Radius))
}

// Status counts a lap each time that the craft is done with the last waypoint. Its
// line is the leg to the present one.
func (n *Navigator) Status() Status { return n.state.Timing.status(n.state.Progress, n.state.OffLine) }

// Waypoint is the index of the one that the craft is making for, or staying at.
func (n *Navigator) Waypoint() int { return int(n.state.Next) }

func (n *Navigator) target() *Waypoint { return &n.def.Waypoints[n.state.Next] }

func (n *Navigator) atLast() bool { return int(n.state.Next) == len(n.def.Waypoints)-1 }

func (n *Navigator) stopsHere() bool {
	return n.target().Dock || n.target().Wait > 0 || n.atLast() && !n.def.Loop
}

// Control sets the craft's input for the next substep, and its mode and gear when it
// docks. It lets go in ModeOff, and does nothing once the craft is removed.
func (n *Navigator) Control(sim *hoverdrive.Sim) error {
	if !n.craft.Exists() {
		return nil
	}
	var frame hoverdrive.Frame
	if frame.Rotation = mgl64.QuatIdent(); n.def.Frame != 0 {
		if !sim.World().HasBody(n.def.Frame) {
			command(n.craft, hoverdrive.Input{})
			return nil
		}
		frame, _ = sim.FrameOf(n.def.Frame)
	}
	var now situation
	n.sense(sim, &now)
	route := now.in(&frame, n.def.Frame != 0 && now.carrier == n.def.Frame)
	up := vec.UnitOr(route.gravity.Mul(-1), physics.Up)
	n.measure(&route, up, sim.Dt())
	if err := n.proceed(&route, up, sim.Dt()); err != nil {
		return fmt.Errorf("navigator: %w", err)
	}
	var input hoverdrive.Input
	if n.craft.Mode() != hoverdrive.ModeOff {
		want := n.wish(&n.handling, &route, n.level(n.target().Position.Sub(route.position), up), up, sim.Dt())
		want.rotate(frame.Rotation)
		want.velocity = want.velocity.Add(route.frameVelocity).Sub(now.frameVelocity)
		input = n.handling.input(&now, &want)
	}
	command(n.craft, input)
	return nil
}

// in is the part of the situation that a route is flown by, seen from its frame. The
// frameVelocity stays in world axes.
func (s *situation) in(frame *hoverdrive.Frame, carried bool) situation {
	back, velocity := frame.Rotation.Conjugate(), frame.VelocityAt(s.center)
	if carried { // a change just made to the carrier's velocity has yet to reach the craft
		velocity = s.frameVelocity
	}
	return situation{
		position: back.Rotate(s.position.Sub(frame.Position)),
		forward:  back.Rotate(s.forward), right: back.Rotate(s.right), up: back.Rotate(s.up),
		velocity: back.Rotate(s.velocity.Add(s.frameVelocity).Sub(velocity)), frameVelocity: velocity,
		gravity: back.Rotate(s.gravity), mode: s.mode, docked: s.docked,
	}
}

func (w *wish) rotate(by mgl64.Quat) {
	w.velocity, w.acceleration = by.Rotate(w.velocity), by.Rotate(w.acceleration)
	w.facing, w.up = by.Rotate(w.facing), by.Rotate(w.up)
}

// level drops the height from a displacement, unless the craft can fly it.
func (n *Navigator) level(way, up mgl64.Vec3) mgl64.Vec3 {
	if n.handling.flying {
		return way
	}
	return vec.Reject(way, up)
}

func (n *Navigator) measure(now *situation, up mgl64.Vec3, dt float64) {
	s := &n.state
	if s.Started {
		s.Timing.Running += dt
	} else {
		s.Started, s.From, s.Heading = true, now.position, now.forward
	}
	leg, gone := n.level(n.target().Position.Sub(s.From), up), n.level(now.position.Sub(s.From), up)
	direction := vec.UnitOr(leg, mgl64.Vec3{})
	along := mgl64.Clamp(gone.Dot(direction), 0, leg.Len())
	s.Progress, s.OffLine = s.Passed+along, gone.Sub(direction.Mul(along)).Len()
}

// proceed moves on to the next phase or waypoint when the present one is done.
func (n *Navigator) proceed(now *situation, up mgl64.Vec3, dt float64) error {
	s, target := &n.state, n.target()
	switch s.Phase {
	case travelling:
		if now.mode == hoverdrive.ModeOff {
			return nil
		}
		if !n.arrived(now, up, dt) {
			if target.Dock {
				return n.craft.SetGear(true)
			}
			return nil
		}
		if target.Dock {
			s.Phase, s.Mode = sinking, now.mode
			return errors.Join(n.craft.SetGear(true), n.craft.SetMode(hoverdrive.ModeFlight))
		}
		s.Phase = waiting
		return n.leave(up)
	case sinking:
		if now.docked {
			s.Phase = waiting
			return n.craft.SetMode(hoverdrive.ModeOff)
		}
	case waiting:
		s.Waited += dt
		return n.leave(up)
	case finished:
	}
	return nil
}

func (n *Navigator) arrived(now *situation, up mgl64.Vec3, dt float64) bool {
	const stopped, still = 0.5, 1 // m and m/s
	distance, speed := n.level(n.target().Position.Sub(now.position), up).Len(), n.level(now.velocity, up).Len()
	if n.stopsHere() {
		return distance < min(stopped, n.def.Radius) && speed < still
	}
	return distance < max(n.def.Radius, speed*dt)
}

// leave sets off for the next waypoint, once the wait is over.
func (n *Navigator) leave(up mgl64.Vec3) error {
	s, target := &n.state, n.target()
	if s.Waited < target.Wait {
		return nil
	}
	if n.atLast() {
		s.Timing.finishLap(0)
		if !n.def.Loop {
			s.Phase = finished
			return nil
		}
	}
	s.Passed += n.level(target.Position.Sub(s.From), up).Len()
	s.Phase, s.Waited, s.From = travelling, 0, target.Position
	s.Next = uint32((int(s.Next) + 1) % len(n.def.Waypoints))
	if !target.Dock {
		return nil
	}
	// Left down, sticky feet would hold it to the deck.
	return errors.Join(n.craft.SetGear(false), n.craft.SetMode(s.Mode))
}

// AppendState adds what the navigator remembers to a snapshot.
func (n *Navigator) AppendState(data []byte) []byte { return appendState(data, &n.state) }

// RestoreState takes back what AppendState added.
func (n *Navigator) RestoreState(data []byte) error {
	return restoreState(data, &n.state, func(s *navigatorState) bool {
		return int64(s.Next) < int64(len(n.def.Waypoints)) && s.Phase <= finished &&
			finite(s.Waited, s.From.Len(), s.Heading.Len(), s.Trim.Len(), s.Passed)
	})
}
