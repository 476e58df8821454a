package hoverdrive

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// EventKind says what happened, and so which fields of an Event count. Later
// releases may add kinds.
type EventKind uint8

// The kinds of event. Those of volumes, zones and sensors come for any body.
const (
	EventGroundedChanged EventKind = iota // On
	EventLandingImpact                    // Value is the closing speed; Position; Other is the ground
	EventThrustChanged                    // Value is the mean thrust
	EventModeChanged                      // Mode
	EventBoostChanged                     // On
	EventEnergyDepleted
	EventVolumeEntered // Volume
	EventVolumeLeft    // Volume
	EventZoneEntered   // Zone; Other is the carrier
	EventZoneLeft      // Zone; Other is the carrier
	EventDocked        // Other is under the first leg
	EventUndocked      // Other is what was under the first leg
	EventSensorEntered // Other is the sensor
	EventSensorLeft    // Other is the sensor
	EventReset         // Position
	EventHullImpact    // Value is the closing speed; Position; Other
)

var eventNames = [...]string{
	"grounded_changed", "landing_impact", "thrust_changed", "mode_changed", "boost_changed", "energy_depleted",
	"volume_entered", "volume_left", "zone_entered", "zone_left", "docked", "undocked",
	"sensor_entered", "sensor_left", "reset", "hull_impact",
}

// EventKinds lists every kind of event.
func EventKinds() []EventKind {
	kinds := make([]EventKind, len(eventNames))
	for i := range kinds {
		kinds[i] = EventKind(i)
	}
	return kinds
}

// String is the kind's name in a scene, such as "landing_impact".
func (k EventKind) String() string {
	if int(k) >= len(eventNames) {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return eventNames[k]
}

// Event is something that happened to a body in a substep. It is a plain value.
type Event struct {
	Kind EventKind
	On   bool
	Mode Mode
	// Tick is that of the substep, which began at Tick/Rate seconds. A command's event
	// belongs to the substep that follows it.
	Tick     int64
	Body     physics.BodyID // [Sim.CraftOf] gives its craft
	Other    physics.BodyID
	Volume   VolumeID
	Zone     ZoneID
	Value    float64
	Position mgl64.Vec3 // in the world, m
}

// Events lists what happened in the last Step, or in all the substeps of the last
// Advance, in a fixed order. A controller always sees the one substep before it.
// The Sim owns the slice until it next steps or is restored.
func (s *Sim) Events() []Event {
	if s.advanced {
		return s.gathered
	}
	return s.events
}

// emit adds to the substep that is under way, or else to the next.
func (s *Sim) emit(event Event) {
	event.Tick = s.tick
	s.pending = append(s.pending, event)
}

// reportTouches passes on what the world found in the substep just taken.
func (s *Sim) reportTouches() {
	contacts := s.world.ContactEvents()
	for i := range contacts {
		if touch := &contacts[i]; touch.Began {
			s.reportImpact(touch.A, touch.B, &touch.Contact)
			s.reportImpact(touch.B, touch.A, &touch.Contact)
		}
	}
	for _, touch := range s.world.SensorEvents() {
		kind := EventSensorLeft
		if touch.Entered {
			kind = EventSensorEntered
		}
		s.emit(Event{Kind: kind, Body: touch.Body, Other: touch.Sensor})
	}
}

func (s *Sim) reportImpact(body, other physics.BodyID, contact *physics.Contact) {
	if c := s.CraftOf(body); c != nil && contact.ClosingSpeed > c.drive.tuning.LandingSpeed {
		s.emit(Event{Kind: EventHullImpact, Body: body, Other: other, Value: contact.ClosingSpeed, Position: contact.Point})
	}
}
