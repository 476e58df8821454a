package hoverdrive

import "math"

// acceleration is that of a rigid body, in its own axes.
type acceleration struct{ linear, angular vec }

func (a *acceleration) at(arm vec) vec { return a.linear.Add(a.angular.Cross(arm)) }

// push adds a force per unit of mass at an arm.
func (a *acceleration) push(t *tuning, arm, force vec) {
	a.linear, a.angular = a.linear.Add(force), a.angular.Add(t.mobility.Apply(arm.Cross(force)))
}

// rigidSystem finds the acceleration that some implicit forces give a rigid body. Its
// six unknowns are the linear part and then the angular.
type rigidSystem struct {
	mass [6][6]float64 // its lower triangle
	load [6]float64
}

func (r *rigidSystem) reset(inertia *matrix) {
	*r = rigidSystem{}
	r.mass[0][0], r.mass[1][1], r.mass[2][2] = 1, 1, 1
	r.mass[3][3], r.mass[4][4], r.mass[5][5] = inertia.X.X, inertia.Y.Y, inertia.Z.Z
	r.mass[4][3], r.mass[5][3], r.mass[5][4] = inertia.X.Y, inertia.X.Z, inertia.Y.Z
}

// add applies a force at an arm, along a direction: bias, less weight times the
// acceleration that the system gives that place in that direction.
func (r *rigidSystem) add(arm, direction vec, bias, weight float64) {
	lever := arm.Cross(direction)
	row := [6]float64{direction.X, direction.Y, direction.Z, lever.X, lever.Y, lever.Z}
	for i := range row {
		r.load[i] += bias * row[i]
		weighted := weight * row[i]
		for j := range i + 1 {
			r.mass[i][j] += weighted * row[j]
		}
	}
}

// solve is Cholesky's method, in place.
func (r *rigidSystem) solve() acceleration {
	m, x := &r.mass, &r.load
	for i := range 6 {
		for j := range i + 1 {
			sum := m[i][j]
			for k := range j {
				sum -= m[i][k] * m[j][k]
			}
			if j < i {
				m[i][j] = sum * m[j][j]
				x[i] -= m[i][j] * x[j]
			} else { // rounding can wipe out the pivot of a tiny hull on long legs
				m[i][i] = 1 / math.Sqrt(atLeast(sum, 1e-13*m[i][i]))
			}
		}
		x[i] *= m[i][i]
	}
	for i := 5; i >= 0; i-- {
		for k := i + 1; k < 6; k++ {
			x[i] -= m[k][i] * x[k]
		}
		x[i] *= m[i][i]
	}
	return acceleration{vec{X: x[0], Y: x[1], Z: x[2]}, vec{X: x[3], Y: x[4], Z: x[5]}}
}
