package probe

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Trial is one throw or slide.
type Trial struct {
	Slide bool
	Aim   mgl64.Vec3 // on the level
	Start physics.State
	Force mgl64.Vec3 // that presses a slide to the surface, N
	Steps int
}

const (
	steepestGlance = 80 * math.Pi / 180 // from the normal
	fastestSpin    = 2 * math.Pi        // rad/s about each axis
	press          = 2 * 9.81           // m/s²
	afterSteps     = 6                  // to see what follows a hit
	mostSteps      = 120
)

// drawThrow aims the hull's centre at the triangle, in any attitude.
func (b *bench) drawThrow(random *rand.Rand, at target) (trial Trial, fits bool, err error) {
	normal, speed := at.drawSide(random), b.drawSpeed(random)
	sin, cos := math.Sincos(steepestGlance * random.Float64())
	back := normal.Mul(cos).Add(drawTangent(random, normal).Mul(sin))
	trial.Aim = at.drawPoint(random)
	trial.Start.Rotation = mgl64.Quat{W: random.NormFloat64(), V: drawVector(random.NormFloat64)}.Normalize()
	trial.Start.Velocity = back.Mul(-speed)
	if random.IntN(2) == 0 {
		trial.Start.Spin = drawVector(func() float64 { return fastestSpin * (2*random.Float64() - 1) })
	}
	// The hit must be able to fall anywhere in a step.
	distance := b.radius/max(cos, 0.4) + random.Float64()*speed/b.Rate
	trial.Start.Position = b.originAt(trial.Aim.Add(back.Mul(distance)), trial.Start.Rotation)
	trial.Steps = b.stepsFor(distance, speed)
	fits, err = b.isClear(trial.Start.Pose())
	return trial, fits, err
}

// drawSlide sets the hull down on its bottom, to cross an edge of the triangle.
func (b *bench) drawSlide(random *rand.Rand, at target) (trial Trial, fits bool, err error) {
	const gap = 1e-4 // m
	normal, speed := at.drawSide(random), b.drawSpeed(random)
	along, facing := drawTangent(random, normal), drawTangent(random, normal)
	if random.IntN(2) == 0 {
		facing = along
	}
	edge := random.IntN(3)
	from, to := at.corners[edge], at.corners[(edge+1)%3]
	trial = Trial{Slide: true, Aim: from.Add(to.Sub(from).Mul(random.Float64())), Force: normal.Mul(-press * b.Hull.Def.Mass)}
	trial.Start.Rotation = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(facing.Cross(normal), normal, facing.Mul(-1)).Mat4()).Normalize()
	trial.Start.Velocity = along.Mul(speed)
	runUp := b.radius + random.Float64()*speed/b.Rate
	trial.Start.Position = b.originAt(trial.Aim.Sub(along.Mul(runUp)).Add(normal.Mul(b.radius)), trial.Start.Rotation)
	trial.Steps = b.stepsFor(runUp+b.radius, speed)
	if fits, err = b.isClear(trial.Start.Pose()); !fits {
		return trial, false, err
	}
	ground, err := b.world.CastShape(b.Hull.Def.Shape, trial.Start.Pose(), normal.Mul(-2*b.radius), physics.Filter{})
	trial.Start.Position = trial.Start.Position.Sub(normal.Mul(max(ground.Distance-gap, 0)))
	return trial, ground.Found(), err
}

// drawSpeed gives each doubling of speed as many trials, and each end of the range some.
func (b *bench) drawSpeed(random *rand.Rand) float64 {
	return b.Speeds[0] * math.Pow(b.Speeds[1]/b.Speeds[0], mgl64.Clamp(1.25*random.Float64()-0.05, 0, 1))
}

func (b *bench) stepsFor(distance, speed float64) int {
	return int(min(math.Ceil(distance/speed*b.Rate), mostSteps)) + afterSteps
}

func (b *bench) originAt(centre mgl64.Vec3, rotation mgl64.Quat) mgl64.Vec3 {
	return centre.Sub(rotation.Rotate(b.centre))
}

func (b *bench) isClear(pose physics.Pose) (bool, error) {
	hits, err := b.world.Overlap(b.Hull.Def.Shape, pose, physics.Filter{})
	return err == nil && len(hits) == 0, err
}

func (t target) drawSide(random *rand.Rand) mgl64.Vec3 {
	normal := normalOf(t.corners).Normalize()
	if t.twoSided && random.IntN(2) == 0 {
		return normal.Mul(-1)
	}
	return normal
}

func (t target) drawPoint(random *rand.Rand) mgl64.Vec3 {
	u, v := random.Float64(), random.Float64()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return t.corners[0].Mul(1 - u - v).Add(t.corners[1].Mul(u)).Add(t.corners[2].Mul(v))
}

func drawTangent(random *rand.Rand, normal mgl64.Vec3) mgl64.Vec3 {
	u, v := tangents(normal)
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	return u.Mul(cos).Add(v.Mul(sin))
}

func drawVector(draw func() float64) mgl64.Vec3 { return mgl64.Vec3{draw(), draw(), draw()} }
