package hoverdrive

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/internal/wire"
)

// DriveState is everything that a drive carries from one substep to the next. It is
// a plain, comparable value with no handles, so it means the same in any process.
// Its vectors are in the axes of the craft's zone, or of the world.
type DriveState struct {
	Input Input
	Mode  Mode

	Grounded       bool
	Boosting       bool
	BoostSpent     bool // the pool ran dry, and the button has not been released since
	GearDown       bool // as commanded
	Docked         bool
	GroundedPoints uint32
	Landings       uint32
	Resets         uint32 // a picture must not interpolate across a change in it

	TargetHeight        float64 // m
	Energy              float64
	RechargeIn          float64    // s
	LandingSpeed        float64    // of the last landing impact, m/s
	DriveThrust         float64    // 0 to 1
	BankRoll, BankPitch float64    // rad, without the rest pose
	FrameVelocity       mgl64.Vec3 // of the surface that the drive measures against, m/s

	Level LevelState
	Hold  HoldState
	Gear  GearState
}

// LevelState is auto-level's memory.
type LevelState struct {
	Normal                      mgl64.Vec3 // of the ground in the last substep; zero if airborne
	GroundSpin                  mgl64.Vec3 // how fast that normal turns, rad/s
	PitchIntegral, RollIntegral float64    // of the tilt, rad s
	Stuck                       float64    // time spent overturned and unable to move, s
}

// HoldState is altitude hold's memory. It is zero while no height is held.
type HoldState struct {
	Up        mgl64.Vec3 // opposite gravity in the last substep
	Error     float64    // above the held height, m
	Climb     float64    // of the held height, while the craft coasts to it, m/s
	Clearance float64    // held above the terrain, m; 0 if there is none in sight
	Expected  float64    // the rate of climb that the last substep should have left, m/s
	Push      float64    // the steady upward push that the hold has learnt, m/s²
}

// GearState is the landing gear's memory.
type GearState struct {
	Extension float64             // from 0, raised, to 1
	Still     float64             // time that every foot has been at rest, s
	Planted   uint32              // a bit for each leg in contact
	Anchors   [MaxLegs]mgl64.Vec3 // where each foot holds, in the frame of the body under it
}

const stateVersion = 1

// AppendBinary adds the state to data, with every bit kept, in a versioned form
// that any build can read. It leaves out the trailing zeros of unused features.
func (s *DriveState) AppendBinary(data []byte) ([]byte, error) {
	start := len(data)
	data = wire.Append(append(data, stateVersion), s)
	for len(data) > start+1 && data[len(data)-1] == 0 {
		data = data[:len(data)-1]
	}
	return data, nil
}

// MarshalBinary is AppendBinary into new memory.
func (s *DriveState) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// UnmarshalBinary reads all of data as one state, or changes nothing and says why not.
func (s *DriveState) UnmarshalBinary(data []byte) error {
	whole := wire.Append(nil, DriveState{})
	if len(data) == 0 || data[0] != stateVersion || len(data)-1 > len(whole) {
		return errors.New("read drive state: it is of another version, or is not a drive state")
	}
	copy(whole, data[1:])
	read := wire.Read[DriveState](wire.NewReader(whole))
	if err := read.check(); err != nil {
		return fmt.Errorf("read drive state: %w", err)
	}
	*s = read
	return nil
}

// check refuses what could put NaN into a force.
func (s *DriveState) check() error {
	if s.Input != s.Input.Clamped() {
		return fmt.Errorf("the Input is %+v; each axis must be from -1 to 1", s.Input)
	}
	level, hold, gear := &s.Level, &s.Hold, &s.Gear
	err := cmp.Or(s.Mode.check(),
		checkRange("TargetHeight", s.TargetHeight, 0, maxOffset), checkRange("Energy", s.Energy, 0, maxMagnitude),
		checkRange("RechargeIn", s.RechargeIn, 0, maxMagnitude), checkRange("LandingSpeed", s.LandingSpeed, 0, maxDistance),
		checkRange("DriveThrust", s.DriveThrust, 0, 1), checkVector("the bank", mgl64.Vec3{s.BankRoll, s.BankPitch}, 4),
		checkVector("FrameVelocity", s.FrameVelocity, maxDistance),
		checkVector("Level.Normal", level.Normal, 2), checkVector("Level.GroundSpin", level.GroundSpin, maxMagnitude),
		checkVector("Level", mgl64.Vec3{level.PitchIntegral, level.RollIntegral, level.Stuck}, maxMagnitude),
		checkVector("Hold.Up", hold.Up, 2), checkVector("Hold", mgl64.Vec3{hold.Error, hold.Climb, hold.Clearance}, maxDistance),
		checkVector("Hold", mgl64.Vec3{hold.Expected, hold.Push}, maxDistance),
		checkRange("Gear.Extension", gear.Extension, 0, 1), checkRange("Gear.Still", gear.Still, 0, maxMagnitude))
	for _, anchor := range &gear.Anchors {
		err = cmp.Or(err, checkVector("an anchor", anchor, 4*maxDistance))
	}
	return err
}

// forgetFrame drops whatever was measured in the old frame's axes.
func (s *DriveState) forgetFrame() {
	s.FrameVelocity, s.Level.Normal, s.Level.GroundSpin, s.Hold = mgl64.Vec3{}, mgl64.Vec3{}, mgl64.Vec3{}, HoldState{}
}
