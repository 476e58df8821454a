package engine

// JointKind says which motions a joint leaves free.
type JointKind uint32

// The kinds of joint. The axis is the frames' X axis, and a joint's position is
// that of A measured in B's frame.
const (
	Fixed    JointKind = iota
	Ball               // Max limits the angle between the two axes
	Hinge              // Min and Max are radians, within [-pi, pi]
	Slider             // Min and Max are metres
	Distance           // always limited: the origins stay from Min to Max apart
)

// Motor drives a hinge or slider toward Speed. A MaxForce of 0 turns it off.
type Motor struct {
	Speed    float64 // rad/s or m/s
	MaxForce float64 // N m or N
}

// JointDef joins two bodies, at least one of them dynamic.
type JointDef struct {
	FrameA, FrameB Pose // in each body's shape frame, or the world's for None
	Min, Max       float64
	Motor          Motor
	A, B           int32 // B may be None
	Kind           JointKind
	Limited        uint16 // 1 if Min and Max apply
	Collide        uint16 // 1 if A and B still collide
}
