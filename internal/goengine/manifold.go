package goengine

import "math"

const (
	touch  = 1e-3 // m; nearer than this counts as touching
	margin = 0.01 // m; points nearer than this, plus the step's travel, are kept
)

// manifold is a contact patch. It holds no pointers, so a snapshot copies it.
type manifold struct {
	a, b   int32 // slots; b may be the lower
	part   int32 // b's triangle
	count  int32
	normal vec // from b toward a
	points [4]point

	// What the solver found, to start from next time and to report.
	friction vec
	twist    float64
	closing  float64
}

type point struct {
	arm     vec // from a's centre of mass, in world axes
	gap     float64
	impulse float64
}

func (m *manifold) pair() pair { return pairOf(m.a, m.b) }

// keep takes up to four points that span the most area. Until they are placed,
// their arms are in the frame that the patch was found in.
func (m *manifold) keep(points []point) {
	if len(points) <= len(m.points) {
		m.count = int32(copy(m.points[:], points))
		return
	}
	// The bias makes ties fall the same way each step, which warm starting needs.
	best := func(score func(*point) float64) point {
		at, most := 0, math.Inf(-1)
		for i := range points {
			if value := score(&points[i]); value > most+1e-4*math.Abs(value)+1e-4 {
				at, most = i, value
			}
		}
		return points[at]
	}
	first := best(func(p *point) float64 { return -p.gap })
	second := best(func(p *point) float64 { return p.arm.Sub(first.arm).Length() })
	sideways := m.normal.Cross(second.arm.Sub(first.arm)).Unit()
	m.points = [4]point{
		first, second,
		best(func(p *point) float64 { return p.arm.Dot(sideways) }),
		best(func(p *point) float64 { return -p.arm.Dot(sideways) }),
	}
	m.count = 4
}

// inherit gives each old point's impulse to the nearest new one.
func (m *manifold) inherit(old *manifold) {
	const impact = 0.5 // m/s; the impulses of a blow will not be needed again
	if old.closing > impact || m.normal.Dot(old.normal) < 0.9 {
		return
	}
	m.friction, m.twist = old.friction, old.twist
	for _, was := range old.points[:old.count] {
		heir, least := 0, math.Inf(1)
		for i := range m.count {
			if apart := m.points[i].arm.Sub(was.arm); apart.Dot(apart) < least {
				heir, least = int(i), apart.Dot(apart)
			}
		}
		m.points[heir].impulse += was.impulse
	}
}
