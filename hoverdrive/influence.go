package hoverdrive

import (
	"math"
)

// volumeRecord is what a snapshot keeps of a volume.
type volumeRecord struct {
	ID     VolumeID
	Serial uint64 // seeds its gusts; unlike the ID, it repeats after a restore
	Def    VolumeDef
}

type volume struct {
	middle, half vec
	axes         matrix
	wind         vec  // in world axes, with the present gust
	restless     bool // it has moved, so every craft counts it as nearby
	volumeRecord
}

func (v *volume) derive(seed uint64, time float64) {
	v.middle, v.half = vecOf(&v.Def.Position), vecOf(&v.Def.Size).Times(0.5)
	v.axes.SetRotation(&v.Def.Rotation)
	v.blow(seed, time)
}

func (v *volume) blow(seed uint64, time float64) {
	v.wind = v.axes.Apply(vecOf(&v.Def.Wind))
	if v.Def.Gust != 0 {
		v.wind = v.wind.Times(1 + v.Def.Gust*gust(mix(mix(seed)+v.Serial), time*v.Def.GustRate))
	}
}

// gust is smooth noise from -1 to 1, with about one peak and one lull a cycle.
func gust(seed uint64, cycles float64) float64 {
	whole, t := math.Modf(2 * cycles)
	knot := func(i uint64) float64 {
		strength := float64(mix(seed+i)>>11) / (1 << 53)
		return strength * (float64((i^seed)&1)*2 - 1)
	}
	from, to := knot(uint64(whole)), knot(uint64(whole)+1)
	return from + (to-from)*t*t*(3-2*t)
}

// depth is how far a point is inside the nearest face. Outside, it is negative, and no
// further from 0 than the point is from the box.
func (v *volume) depth(point vec) float64 {
	local := v.axes.Local(point.Sub(v.middle))
	return min(v.half.X-math.Abs(local.X), v.half.Y-math.Abs(local.Y), v.half.Z-math.Abs(local.Z))
}

func (v *volume) weight(depth float64) float64 {
	if depth >= v.Def.Falloff {
		return 1
	}
	return depth / v.Def.Falloff
}

// influence is an Influence in the force law's terms, with the kicks of one substep.
type influence struct {
	count       int
	wind, kick  vec
	lift, scale float64
}

var noInfluence = influence{scale: 1}

func (in *influence) public() Influence {
	return Influence{Volumes: in.count, Wind: in.wind.Array(), Lift: in.lift, GravityScale: in.scale}
}

// on gives the gravity that a body feels, and the wind and lift that push it.
func (in *influence) on(gravity vec) (scaled, push vec) {
	if push = in.wind; in.lift != 0 {
		push = push.Plus(-in.lift, gravity.Unit())
	}
	return gravity.Times(in.scale), push
}

// addTo adds weighted winds and lifts, and multiplies weighted scales.
func (v *volume) addTo(sum *influence, depth float64) {
	weight := v.weight(depth)
	sum.count++
	sum.wind = sum.wind.Plus(weight, v.wind)
	sum.lift += weight * v.Def.Lift
	sum.scale *= 1 + weight*(v.Def.GravityScale-1)
}

// volumes are a Sim's, in order of ID.
type volumes struct {
	list       []volume
	added      uint64
	layout     uint64 // changes when any nearbyVolumes may be out of date
	reachCargo bool   // some body that is no craft may be in one, or come to be
}

func (vs *volumes) changed() {
	vs.layout++
	vs.reachCargo = true
}

func (vs *volumes) index(id VolumeID) (int, bool) {
	return findID(vs.list, uint64(id), func(v *volume) uint64 { return uint64(v.ID) })
}

func (vs *volumes) find(id VolumeID) *volume {
	if index, found := vs.index(id); found {
		return &vs.list[index]
	}
	return nil
}

func (vs *volumes) anyForAllBodies() bool {
	for i := range vs.list {
		if vs.list[i].Def.AllBodies {
			return true
		}
	}
	return false
}

func (vs *volumes) blow(seed uint64, time float64) {
	for i := range vs.list {
		if v := &vs.list[i]; v.Def.Gust != 0 {
			v.blow(seed, time)
		}
	}
}

func (vs *volumes) influenceAt(point vec, craft bool) influence {
	sum := noInfluence
	for i := range vs.list {
		if v := &vs.list[i]; craft || v.Def.AllBodies {
			if depth := v.depth(point); depth >= 0 {
				v.addTo(&sum, depth)
			}
		}
	}
	return sum
}

func (vs *volumes) appendHolding(ids []VolumeID, point vec, craft bool) []VolumeID {
	for i := range vs.list {
		if v := &vs.list[i]; (craft || v.Def.AllBodies) && v.depth(point) >= 0 {
			ids = append(ids, v.ID)
		}
	}
	return ids
}
