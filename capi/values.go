package main

// #include "binding.h"
import "C"

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

// These have the layout of their Go counterparts, as TestValuesHaveGosLayout holds, and
// cross the boundary unconverted.
type (
	vec3      = C.hoverkit_vec3
	quat      = C.hoverkit_quat
	pose      = C.hoverkit_pose
	state     = C.hoverkit_state
	ray       = C.hoverkit_ray
	chassis   = C.hoverkit_chassis
	bodyValue = C.hoverkit_body
)

func cast[To, From any](value *From) *To { return (*To)(unsafe.Pointer(value)) }

func goVec(v vec3) mgl64.Vec3                    { return *cast[mgl64.Vec3](&v) }
func cVec(v mgl64.Vec3) vec3                     { return *cast[vec3](&v) }
func goPose(p pose) physics.Pose                 { return *cast[physics.Pose](&p) }
func cPose(p physics.Pose) pose                  { return *cast[pose](&p) }
func goChassis(h chassis) hoverdrive.Chassis     { return *cast[hoverdrive.Chassis](&h) }
func cChassis(h hoverdrive.Chassis) chassis      { return *cast[chassis](&h) }
func goBody(b bodyValue) physics.BodyID          { return physics.BodyID(b.id) }
func cBody(id physics.BodyID) bodyValue          { return bodyValue{id: C.uint64_t(id)} }
func goState(s *state) *physics.State            { return cast[physics.State](need(s, "the state")) }
func cZone(id hoverdrive.ZoneID) C.hoverkit_zone { return C.hoverkit_zone{id: C.uint64_t(id)} }

// goEnum leaves it to the Go API to refuse an unknown value, but lets none wrap round to
// a known one.
func goEnum[E ~uint8, V ~int32](value V, name string) E {
	if value < 0 || value > math.MaxUint8 {
		refuse("%s is %d, which is none of its constants", name, value)
	}
	return E(value)
}

// optional copies what a pointer that may be null points to.
func optional[To, From any](pointer *From) *To {
	if pointer == nil {
		return nil
	}
	value := *cast[To](pointer)
	return &value
}
