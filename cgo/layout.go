package cgo

// #include "records.h"
import "C"

import "github.com/hoverkit/hoverkit/internal/engine"

// twins pairs each record and constant with its C form. It is here for the layout
// test, because test files cannot import C.
func twins() (records [][2]any, constants [][2]int) {
	records = [][2]any{
		{engine.Pose{}, C.hk_pose{}},
		{engine.State{}, C.hk_state{}},
		{engine.WorldDef{}, C.hk_world_def{}},
		{engine.Body{}, C.hk_body{}},
		{engine.BodyDef{}, C.hk_body_def{}},
		{engine.Contact{}, C.hk_contact{}},
		{engine.Motor{}, C.hk_motor{}},
		{engine.JointDef{}, C.hk_joint_def{}},
		{engine.Ray{}, C.hk_ray{}},
		{engine.Filter{}, C.hk_filter{}},
		{engine.Fan{}, C.hk_fan{}},
		{engine.Hit{}, C.hk_hit{}},
	}
	constants = [][2]int{
		{int(engine.None), C.HK_NONE},
		{int(engine.Static), C.HK_STATIC},
		{int(engine.Kinematic), C.HK_KINEMATIC},
		{int(engine.Dynamic), C.HK_DYNAMIC},
		{int(engine.Sensor), C.HK_SENSOR},
		{int(engine.Liquid), C.HK_LIQUID},
		{int(engine.NeverSleeps), C.HK_NEVER_SLEEPS},
		{int(engine.SeeSensors), C.HK_SEE_SENSORS},
		{int(engine.SeeLiquids), C.HK_SEE_LIQUIDS},
		{int(engine.OnlySurfaces), C.HK_ONLY_SURFACES},
		{int(engine.Fixed), C.HK_FIXED},
		{int(engine.Ball), C.HK_BALL},
		{int(engine.Hinge), C.HK_HINGE},
		{int(engine.Slider), C.HK_SLIDER},
		{int(engine.Distance), C.HK_DISTANCE},
		{int(engine.Box), C.HK_BOX},
		{int(engine.Sphere), C.HK_SPHERE},
		{int(engine.Capsule), C.HK_CAPSULE},
		{int(engine.Cylinder), C.HK_CYLINDER},
		{int(engine.Plane), C.HK_PLANE},
		{int(engine.Hull), C.HK_HULL},
		{int(engine.Mesh), C.HK_MESH},
		{int(engine.Heightfield), C.HK_HEIGHTFIELD},
		{int(engine.Compound), C.HK_COMPOUND},
	}
	return records, constants
}
