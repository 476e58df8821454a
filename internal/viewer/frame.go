package viewer

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// Only the crafts nearest the focus get exhaust and rays, which bounds a frame's size.
const (
	maxDetailedCrafts = 24
	maxDebugShapes    = 1500
)

// frame is one instant. The page blends between two by their clocks.
type frame struct {
	Cuts   int     `json:"cuts"`
	Tick   int64   `json:"tick"`
	Time   float64 `json:"time"`
	Status string  `json:"status"`
	Focus  int     `json:"focus"` // the body, or -1
	Chase  bool    `json:"chase"` // the first pose is a camera's
	Debug  int     `json:"debug"`

	HUD       *hud          `json:"hud,omitempty"`
	Aim       *mgl64.Vec3   `json:"aim,omitempty"`
	Crafts    []craftDetail `json:"crafts,omitempty"`
	Puffs     []puff        `json:"puffs,omitempty"`
	Shapes    []debugShape  `json:"shapes,omitempty"`
	Transport *transport    `json:"transport,omitempty"`

	clock float64 // s of wall time
	poses []pose
}

type hud struct {
	Speed    short      `json:"speed"`
	Altitude short      `json:"altitude"`
	Energy   short      `json:"energy"`
	Mode     string     `json:"mode"`
	Flags    []string   `json:"flags,omitempty"`
	Laps     *lapCounts `json:"laps,omitempty"`
}

type lapCounts struct {
	Count int   `json:"count"`
	Last  short `json:"last"`
	Best  short `json:"best"`
}

type craftDetail struct {
	Body     int    `json:"body"`
	Resets   uint32 `json:"resets"`
	Thrust   short  `json:"thrust"`
	Boosting bool   `json:"boosting"`
	// Points and Legs are each a place in the craft's frame, and then a thrust and the
	// distance to the ground, or a length.
	Points [][5]short `json:"points,omitempty"`
	Legs   [][4]short `json:"legs,omitempty"`
}

// debugShape is in its body's frame, so that it stays on a body drawn between ticks.
type debugShape struct {
	Kind hoverdrive.DebugKind `json:"kind"`
	Body int                  `json:"body"`
	From [3]short             `json:"from"`
	To   [3]short             `json:"to"`
	Text string               `json:"text,omitempty"`
}

// short is written to a thousandth, and as null if it is not finite.
type short float64

func (s short) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(s)) || math.Abs(float64(s)) > 1e300 {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, math.Round(float64(s)*1000)/1000, 'g', -1, 64), nil
}

func shorten(v mgl64.Vec3) [3]short { return [3]short{short(v[0]), short(v[1]), short(v[2])} }

// encode gives little-endian float64s, which are the clock, the number of poses and
// the poses, and then the rest as JSON.
func (f *frame) encode() ([]byte, error) {
	rest, err := json.Marshal(f)
	message := make([]byte, 0, 8*(2+len(f.poses)*len(pose{}))+len(rest))
	add := func(values ...float64) {
		for _, value := range values {
			message = binary.LittleEndian.AppendUint64(message, math.Float64bits(value))
		}
	}
	add(f.clock, float64(len(f.poses)))
	for i := range f.poses {
		add(f.poses[i][:]...)
	}
	return append(message, rest...), err
}

func (s *show) newFrame(moment Moment, clock float64) *frame {
	sim, picture := s.stage.Sim, s.stage.Picture
	f := &frame{
		Cuts: s.cuts, Tick: sim.Tick(), Time: sim.Time(), Status: moment.Status, Focus: s.layout.indexOf(s.focus),
		Chase: s.camera != nil, Debug: int(s.debug), Puffs: s.puffs.recent,
		clock: clock, poses: make([]pose, 1, 1+len(s.layout.slots)),
	}
	if f.poses[0] = poseOf(physics.Pose{}); f.Chase {
		f.poses[0] = poseOf(s.camera.Pose(moment.Fraction))
	}
	for _, slot := range s.layout.slots {
		locate := picture.Pose
		if slot.banked {
			locate = picture.ModelPose
		}
		at, alive := locate(slot.body, moment.Fraction)
		if !alive {
			at.Position[0] = math.NaN() // the page hides it
		}
		f.poses = append(f.poses, poseOf(at))
	}
	if craft := sim.CraftOf(s.focus); craft != nil {
		f.HUD = newHUD(craft, s.layout.actors[f.Focus].Laps)
	}
	if s.seat.aiming() {
		direction := s.seat.aim.Direction(moment.Fraction)
		f.Aim = &direction
	}
	near := s.nearestCrafts()
	for _, craft := range near {
		f.Crafts = append(f.Crafts, detail(craft, s.layout.indexOf(craft.Body())))
	}
	f.Shapes = s.debugShapes(near)
	return f
}

func (s *show) nearestCrafts() []*hoverdrive.Craft {
	crafts := slices.DeleteFunc(slices.Clone(s.stage.Sim.Crafts()), func(c *hoverdrive.Craft) bool { return s.layout.indexOf(c.Body()) < 0 })
	if len(crafts) <= maxDetailedCrafts {
		return crafts
	}
	focus, _ := s.stage.Picture.Pose(s.focus, 1)
	distances := make(map[*hoverdrive.Craft]float64, len(crafts))
	for _, craft := range crafts {
		distances[craft] = craft.State().Position.Sub(focus.Position).LenSqr()
	}
	slices.SortFunc(crafts, func(a, b *hoverdrive.Craft) int { return cmp.Compare(distances[a], distances[b]) })
	return crafts[:maxDetailedCrafts]
}

func newHUD(craft *hoverdrive.Craft, laps func() Laps) *hud {
	t := craft.Telemetry()
	h := &hud{Speed: short(t.Speed), Altitude: short(t.Altitude), Energy: short(t.EnergyRatio), Mode: t.Mode.String()}
	gear := craft.SharedSettings().Gear
	for _, flag := range []struct {
		name string
		on   bool
	}{
		{"boost", t.Boosting}, {"drift", t.Drifting}, {"brake", t.Braking}, {"docked", t.Docked},
		{"gear", t.GearExtension > 0 && (gear.AutoLegs || len(gear.Legs) > 0)},
	} {
		if flag.on {
			h.Flags = append(h.Flags, flag.name)
		}
	}
	if laps != nil {
		count := laps()
		h.Laps = &lapCounts{count.Count, short(count.Last), short(count.Best)}
	}
	return h
}

func detail(craft *hoverdrive.Craft, index int) craftDetail {
	state, toCraft := craft.DriveState(), craft.State().Pose().Inverse()
	d := craftDetail{Body: index, Resets: state.Resets, Thrust: short(state.DriveThrust), Boosting: state.Boosting}
	for _, point := range craft.AppendPoints(nil) {
		at := shorten(toCraft.Transform(point.Position))
		d.Points = append(d.Points, [5]short{at[0], at[1], at[2], short(point.Thrust), short(point.Distance)})
	}
	for _, leg := range craft.AppendLegs(nil) {
		at, length := shorten(toCraft.Transform(leg.Position)), craft.SharedSettings().Gear.Travel*state.Gear.Extension
		if leg.Hit {
			length = leg.Distance
		}
		d.Legs = append(d.Legs, [4]short{at[0], at[1], at[2], short(length)})
	}
	return d
}

func (s *show) debugShapes(near []*hoverdrive.Craft) (shapes []debugShape) {
	var found []hoverdrive.DebugShape
	for _, craft := range near {
		found = craft.AppendDebugShapes(found, s.debug)
	}
	if s.debug >= hoverdrive.DebugForces {
		all := s.stage.Sim.AppendDebugShapes(nil, s.debug)
		found = append(found, slices.DeleteFunc(all, func(d hoverdrive.DebugShape) bool { return d.Kind != hoverdrive.DebugContact })...)
	}
	for _, d := range found[:min(len(found), maxDebugShapes)] {
		state, err := s.stage.Sim.World().State(d.Body)
		if index := s.layout.indexOf(d.Body); err == nil && index >= 0 {
			toBody := state.Pose().Inverse()
			shapes = append(shapes, debugShape{d.Kind, index, shorten(toBody.Transform(d.From)), shorten(toBody.Transform(d.To)), d.Text})
		}
	}
	return shapes
}
