package hoverdrive

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// CraftDef describes a Craft. Start from DefaultCraftDef.
type CraftDef struct {
	Body     physics.BodyDef // must be dynamic
	Settings Settings
	Mode     Mode                  // at the start
	Sockets  map[string]mgl64.Vec3 // named offsets in the shape's frame, m
}

// DefaultCraftDef describes a 2 x 0.6 x 4 m box of 200 kg with DefaultSettings, at its
// hover height over the origin.
func DefaultCraftDef() CraftDef {
	body := physics.Dynamic(physics.Box{Size: mgl64.Vec3{2, 0.6, 4}}, 200)
	return CraftDef{Body: body.At(mgl64.Vec3{0, 1.5, 0}), Settings: DefaultSettings()}
}

// AddCraft adds a body to the world and attaches a drive to it. It copies the definition.
func (s *Sim) AddCraft(def CraftDef) (*Craft, error) {
	body, err := s.world.AddBody(def.Body)
	if err != nil {
		return nil, fmt.Errorf("add craft: %w", err)
	}
	craft, err := s.attach(body, &def)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("add craft: %w", err), s.world.RemoveBody(body))
	}
	return craft, nil
}

// AttachCraft gives a drive to a dynamic body that is already in the world. It
// ignores def.Body.
func (s *Sim) AttachCraft(body physics.BodyID, def CraftDef) (*Craft, error) {
	craft, err := s.attach(body, &def)
	if err != nil {
		return nil, fmt.Errorf("attach craft: %w", err)
	}
	return craft, nil
}

func (s *Sim) attach(body physics.BodyID, def *CraftDef) (*Craft, error) {
	made, err := s.world.BodyDef(body)
	switch {
	case err != nil:
		return nil, err
	case made.Motion != physics.MotionDynamic:
		return nil, errors.New("a craft's body must be dynamic")
	case s.CraftOf(body) != nil:
		return nil, fmt.Errorf("%v already has a drive", body)
	}
	drive := DriveDef{Settings: def.Settings, Sockets: def.Sockets, Rate: s.def.Rate}
	drive.Chassis.MassProperties, _ = s.world.MassProperties(body) // it is live
	drive.Chassis.Low, drive.Chassis.High = made.Shape.Bounds()
	t, err := s.tuningFor(&drive)
	if err = cmp.Or(err, def.Mode.check()); err != nil {
		return nil, err
	}
	c := &Craft{sim: s, id: s.newID(), body: body}
	c.drive.start(t)
	c.drive.state.Mode = def.Mode
	c.freeFall = made.Velocity
	s.enlist(c)
	return c, nil
}

// tuningFor shares a recent craft's tuning if it can, so that a fleet keeps one in cache.
func (s *Sim) tuningFor(def *DriveDef) (*tuning, error) {
	for _, c := range slices.Backward(s.crafts[max(len(s.crafts)-16, 0):]) {
		t := c.drive.tuning
		if t.chassis == def.Chassis && maps.Equal(t.sockets, def.Sockets) && reflect.DeepEqual(&t.Settings, &def.Settings) {
			return t, nil
		}
	}
	return newTuning(def)
}

func (s *Sim) enlist(c *Craft) {
	s.crafts, s.craftBodies = append(s.crafts, c), append(s.craftBodies, c.body)
	s.byBody = grown(s.byBody, c.body.Index())
	s.byBody[c.body.Index()], c.retired = c, false
	s.crew.stale = true
}

// RemoveCraft removes a craft and its body.
func (s *Sim) RemoveCraft(c *Craft) error {
	if err := s.DetachCraft(c); err != nil {
		return err
	}
	return s.world.RemoveBody(c.body)
}

// DetachCraft removes a craft's drive, and leaves its body in the world.
func (s *Sim) DetachCraft(c *Craft) error {
	if c == nil || c.sim != s {
		return fmt.Errorf("the craft is not of this Sim: %w", physics.ErrStale)
	}
	if err := c.check(); err != nil {
		return err
	}
	s.retire(slices.Index(s.crafts, c))
	s.volumes.reachCargo = s.volumes.reachCargo || len(s.occupants) > 0 // its body must leave them
	return nil
}

func (s *Sim) retire(index int) {
	s.shelve(s.crafts[index])
	if s.craftsLent {
		s.crafts, s.craftsLent = slices.Clone(s.crafts), false
	}
	s.crafts, s.craftBodies = slices.Delete(s.crafts, index, index+1), slices.Delete(s.craftBodies, index, index+1)
	s.crew.stale = true
}

// shelve remembers a removed craft for as long as its owner does, so that a restore
// can bring the same pointer back to life.
func (s *Sim) shelve(c *Craft) {
	if s.CraftOf(c.body) == c {
		s.byBody[c.body.Index()] = nil
	}
	c.retired = true
	if s.retired == nil {
		s.retired = map[uint64]weak.Pointer[Craft]{}
	}
	if len(s.retired)%256 == 255 {
		maps.DeleteFunc(s.retired, func(_ uint64, c weak.Pointer[Craft]) bool { return c.Value() == nil })
	}
	s.retired[c.id] = weak.Make(c)
}

// Crafts lists the crafts in the order they were added. Do not write to the slice. It stays
// as it is when crafts are added or removed, so a loop over it may do either.
func (s *Sim) Crafts() []*Craft {
	s.craftsLent = true
	return slices.Clip(s.crafts)
}

// CraftOf is the craft whose body this is, or nil.
func (s *Sim) CraftOf(body physics.BodyID) *Craft {
	if index := body.Index(); index < len(s.byBody) && s.byBody[index] != nil && s.byBody[index].body == body {
		return s.byBody[index]
	}
	return nil
}
