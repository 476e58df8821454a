package viewer

import (
	"context"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
)

const (
	beat = 8 * time.Millisecond
	// frameBytesASecond makes frames rarer in a scene of thousands of bodies.
	frameBytesASecond = 6 << 20
)

// show is the loop that advances a source and posts what it looks like.
type show struct {
	source Source
	tabs   *audience
	seat   *seat

	stage  *Stage
	layout *layout
	focus  physics.BodyID // that the camera and the HUD follow; zero for none
	camera *view.Camera   // nil unless the focus is a craft
	debug  hoverdrive.DebugLevel
	cuts   int // counts the jumps that the page must not blend across
	puffs  puffs

	began, nextFrame time.Time
}

func newShow(source Source, tabs *audience) (*show, error) {
	seat, err := newSeat()
	return &show{source: source, tabs: tabs, seat: seat, began: time.Now()}, err
}

func (s *show) run(ctx context.Context) error {
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for last := s.began; ctx.Err() == nil; <-ticker.C {
		now := time.Now()
		if err := s.advance(now.Sub(last), now); err != nil {
			return err
		}
		last = now
	}
	return nil
}

func (s *show) advance(elapsed time.Duration, now time.Time) error {
	var player *hoverdrive.Craft
	if s.stage != nil {
		for range len(s.tabs.orders) {
			s.obey(<-s.tabs.orders, now)
		}
		player = s.stage.Sim.CraftOf(s.stage.Player)
	}
	moment, err := s.source.Advance(elapsed, s.seat.controls(player, now))
	if err != nil {
		return err
	}
	if moment.Stage != s.stage {
		if err := s.setStage(moment.Stage); err != nil {
			return err
		}
	}
	clock := now.Sub(s.began).Seconds()
	s.puffs.note(s.stage.Sim, s.layout, moment.Events, clock)
	if s.tabs.empty() || now.Before(s.nextFrame) {
		return nil
	}
	return s.post(moment, clock, now)
}

func (s *show) post(moment Moment, clock float64, now time.Time) error {
	if err := s.tabs.postJSON(topicProblem, "problem", moment.Problem); err != nil {
		return err
	}
	frame := s.newFrame(moment, clock)
	if own, ok := s.source.(console); ok {
		if err := own.report(s.tabs, frame); err != nil {
			return err
		}
	}
	message, err := frame.encode()
	if err != nil {
		return err
	}
	s.tabs.post(topicFrame, message)
	s.nextFrame = now.Add(time.Duration(len(message)) * time.Second / frameBytesASecond)
	return nil
}

func (s *show) obey(o order, now time.Time) {
	s.seat.obey(o, now)
	switch {
	case o.Do == doDebug:
		s.debug = hoverdrive.DebugLevel(min(max(o.Value, 0), float64(hoverdrive.DebugForces)))
	case o.Do == doNext && s.stage.Player == 0:
		s.follow(s.layout.after(s.focus))
	case o.Do == doAutomate:
		s.seat.releaseAim()
	}
	if own, ok := s.source.(console); ok {
		own.obey(o)
	}
}

func (s *show) setStage(stage *Stage) error {
	old, name := s.stage, ""
	if old != nil {
		name = s.layout.nameOf(s.focus)
	}
	if old == nil || old.Sim != stage.Sim || !sameCast(old, stage) {
		description, layout, err := describe(stage)
		if err != nil {
			return err
		}
		if err := s.tabs.postJSON(topicStage, "stage", description); err != nil {
			return err
		}
		s.layout, s.puffs.recent = layout, nil
	}
	s.stage = stage
	focus := stage.Player
	if focus == 0 {
		focus = s.layout.namedOrFirstCraft(name)
	}
	if old == nil || old.Picture != stage.Picture || focus != s.focus {
		s.follow(focus)
	}
	return nil
}

// sameCast reports whether two stages differ in no more than who drives.
func sameCast(a, b *Stage) bool {
	return (a.Player == 0) == (b.Player == 0) &&
		slices.EqualFunc(a.Actors, b.Actors, func(a, b Actor) bool { return a.Body == b.Body && a.Name == b.Name })
}

// follow moves the camera, and the aim if the body is the player's.
func (s *show) follow(body physics.BodyID) {
	if s.camera != nil {
		s.camera.Close()
	}
	if s.seat.aim != nil {
		s.seat.aim.Close()
	}
	s.focus, s.camera, s.seat.aim = body, nil, nil
	s.cuts++
	craft := s.stage.Sim.CraftOf(body)
	if craft == nil {
		return
	}
	// Neither can fail for a craft that exists, and the page orbits without them.
	s.camera, _ = s.stage.Picture.NewCamera(body, chaseDef(craft.Chassis()))
	if body == s.stage.Player && s.camera != nil {
		s.seat.aim, _ = s.stage.Picture.NewAim(craft)
		s.camera.LookAlong(s.seat.aim)
	}
}

// chaseDef sets the camera back in proportion to the hull.
func chaseDef(hull hoverdrive.Chassis) view.CameraDef {
	def, size := view.DefaultCameraDef(), hull.High.Sub(hull.Low).Len()
	def.Distance, def.Height, def.Clearance, def.Tilt = 1.7*size, 0.58*size, 0.09*size, mgl64.DegToRad(10)
	return def
}
