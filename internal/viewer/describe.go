package viewer

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// stageMessage is all that the page needs to build its scene. page/messages.js has
// the same types.
type stageMessage struct {
	Title       string          `json:"title"`
	Description string          `json:"description"`
	Drivable    bool            `json:"drivable"`
	Space       bool            `json:"space"` // there is no gravity, nor ground, to give a horizon
	Bindings    pilot.Bindings  `json:"bindings"`
	Shapes      []*shape        `json:"shapes"`
	Bodies      []bodyMessage   `json:"bodies"`
	Volumes     []volumeMessage `json:"volumes,omitempty"`
	Zones       []zoneMessage   `json:"zones,omitempty"`
	Rods        [][2]rodEnd     `json:"rods,omitempty"`
}

type rodEnd struct {
	Body int        `json:"body"` // -1 for the world
	At   mgl64.Vec3 `json:"at"`
}

type bodyMessage struct {
	Name    string `json:"name"`
	Color   string `json:"color,omitempty"`
	Surface string `json:"surface,omitempty"`
	Shape   int    `json:"shape"`
	Pose    pose   `json:"pose"`
	Slot    int    `json:"slot,omitempty"` // of its pose in a frame, unless it is static
	Liquid  bool   `json:"liquid,omitempty"`
	Sensor  bool   `json:"sensor,omitempty"`

	Craft *craftMessage `json:"craft,omitempty"`
}

type craftMessage struct {
	Slot  int        `json:"slot"` // of its banked pose
	Model *int       `json:"model,omitempty"`
	Low   mgl64.Vec3 `json:"low"`
	High  mgl64.Vec3 `json:"high"`
}

type volumeMessage struct {
	Pose pose       `json:"pose"`
	Size mgl64.Vec3 `json:"size"`
	Wind mgl64.Vec3 `json:"wind"`
	Kick mgl64.Vec3 `json:"kick"`
	Lift float64    `json:"lift"`
}

type zoneMessage struct {
	Carrier int        `json:"carrier"`
	Size    mgl64.Vec3 `json:"size"`
	Offset  mgl64.Vec3 `json:"offset"`
}

// pose is a position and then a quaternion, w last.
type pose [7]float64

func poseOf(p physics.Pose) pose {
	if p.Rotation == (mgl64.Quat{}) {
		p.Rotation = mgl64.QuatIdent()
	}
	at, q := p.Position, p.Rotation
	return pose{at[0], at[1], at[2], q.V[0], q.V[1], q.V[2], q.W}
}

// layout says where each body is in the messages about one stage. A frame's poses are
// the camera's and then those of the slots.
type layout struct {
	actors []Actor
	index  map[physics.BodyID]int // in actors
	slots  []slot
	crafts []physics.BodyID
	movers []physics.BodyID // crafts too
}

type slot struct {
	body   physics.BodyID
	banked bool
}

func (l *layout) addSlot(body physics.BodyID, banked bool) int {
	l.slots = append(l.slots, slot{body, banked})
	return len(l.slots)
}

// indexOf gives -1 for a body that is not on stage.
func (l *layout) indexOf(body physics.BodyID) int {
	if i, found := l.index[body]; found {
		return i
	}
	return -1
}

func (l *layout) nameOf(body physics.BodyID) string {
	if i := l.indexOf(body); i >= 0 {
		return l.actors[i].Name
	}
	return ""
}

func (l *layout) namedOrFirstCraft(name string) physics.BodyID {
	for _, body := range l.movers {
		if l.nameOf(body) == name {
			return body
		}
	}
	if len(l.crafts) == 0 {
		return 0
	}
	return l.crafts[0]
}

// after cycles through the crafts or, if there are none, through what moves and then
// nothing.
func (l *layout) after(body physics.BodyID) physics.BodyID {
	choices := l.crafts
	if len(choices) == 0 {
		choices = append([]physics.BodyID{0}, l.movers...)
	}
	return choices[(slices.Index(choices, body)+1)%len(choices)]
}

func describe(stage *Stage) (*stageMessage, *layout, error) {
	sim := stage.Sim
	m := &stageMessage{
		Title: stage.Title, Description: stage.Description, Drivable: stage.Player != 0, Bindings: bindings(),
		Space: sim.World().Def().Gravity == mgl64.Vec3{}, Bodies: []bodyMessage{},
	}
	l := &layout{actors: stage.Actors, index: map[physics.BodyID]int{}}
	shapes := newShapeTable()
	for i, actor := range stage.Actors {
		body, err := describeBody(stage, actor, l, shapes)
		if err != nil {
			return nil, nil, fmt.Errorf("drawing %q: %w", actor.Name, err)
		}
		m.Space = m.Space && shapes.list[body.Shape].Kind != "plane"
		m.Bodies, l.index[actor.Body] = append(m.Bodies, body), i
	}
	m.Shapes, m.Rods = shapes.list, rodsOf(stage.Joints, l)
	for _, id := range sim.Volumes() {
		if v, err := sim.Volume(id); err == nil {
			m.Volumes = append(m.Volumes, volumeMessage{poseOf(v.Pose), v.Size, v.Wind, v.Kick, v.Lift})
		}
	}
	for _, id := range sim.Zones() {
		if carrier, zone, err := sim.Zone(id); err == nil && l.indexOf(carrier) >= 0 {
			m.Zones = append(m.Zones, zoneMessage{l.indexOf(carrier), zone.Size, zone.Offset})
		}
	}
	return m, l, nil
}

// rodsOf links the ends of each distance joint, and each pivot to the bodies that swing on it.
func rodsOf(joints []scenes.Joint, l *layout) (rods [][2]rodEnd) {
	for _, joint := range joints {
		a, b := rodEnd{l.indexOf(joint.A), joint.OnA}, rodEnd{l.indexOf(joint.B), joint.OnB}
		switch {
		case a.Body < 0 || b.Body < 0 && joint.B != 0: // it went with a craft
		case joint.Kind == physics.JointDistance:
			rods = append(rods, [2]rodEnd{a, b})
		case joint.Kind == physics.JointBall || joint.Kind == physics.JointHinge:
			for _, end := range []rodEnd{a, b} {
				if end.Body >= 0 {
					rods = append(rods, [2]rodEnd{end, {Body: end.Body}})
				}
			}
		}
	}
	return rods
}

func describeBody(stage *Stage, actor Actor, l *layout, shapes *shapeTable) (bodyMessage, error) {
	def, err := stage.Sim.World().BodyDef(actor.Body)
	if err != nil {
		return bodyMessage{}, err
	}
	body := bodyMessage{
		Name: actor.Name, Color: actor.Color, Surface: def.Surface, Shape: shapes.add(def.Shape, actor.Track),
		Pose: poseOf(def.Pose()), Liquid: def.Liquid, Sensor: def.Sensor,
	}
	if def.Motion != physics.MotionStatic {
		body.Slot, l.movers = l.addSlot(actor.Body, false), append(l.movers, actor.Body)
	}
	if craft := stage.Sim.CraftOf(actor.Body); craft != nil {
		hull := craft.Chassis()
		body.Craft = &craftMessage{l.addSlot(actor.Body, true), shapes.addModel(actor.Model), hull.Low, hull.High}
		l.crafts = append(l.crafts, actor.Body)
	}
	return body, nil
}
