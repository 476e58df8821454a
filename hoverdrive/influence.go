package hoverdrive

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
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

// addTo adds weighted winds and lifts, and multiplies weighted scales.
func (v *volume) addTo(sum *Influence, depth float64) {
	weight := v.weight(depth)
	sum.Volumes++
	vecOf(&sum.Wind).Plus(weight, v.wind).Store(&sum.Wind)
	sum.Lift += weight * v.Def.Lift
	sum.GravityScale *= 1 + weight*(v.Def.GravityScale-1)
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

func (vs *volumes) influenceAt(point mgl64.Vec3, craft bool) Influence {
	sum := Influence{GravityScale: 1}
	for i := range vs.list {
		v := &vs.list[i]
		if depth := v.depth(vecOf(&point)); depth >= 0 && (craft || v.Def.AllBodies) {
			v.addTo(&sum, depth)
		}
	}
	return sum
}

// sum adds up volumes that are known to hold a point.
func (vs *volumes) sum(ids []VolumeID, point mgl64.Vec3) Influence {
	sum := Influence{GravityScale: 1}
	for _, id := range ids {
		v := vs.find(id)
		v.addTo(&sum, v.depth(vecOf(&point)))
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

// nearbyRadius is how far a craft moves before it looks at every volume again.
const nearbyRadius = 16 // m

// nearbyVolumes lists every volume that a craft can be in while it stays near a place,
// so it saves time and never changes an answer.
type nearbyVolumes struct {
	place   vec
	layout  uint64
	indexes []int32
}

func (n *nearbyVolumes) update(vs *volumes, point vec) {
	if moved := point.Sub(n.place); n.layout == vs.layout && moved.Dot(moved) < nearbyRadius*nearbyRadius {
		return
	}
	n.place, n.layout, n.indexes = point, vs.layout, n.indexes[:0]
	for i := range vs.list {
		if v := &vs.list[i]; v.restless || v.depth(point) > -nearbyRadius-1 {
			n.indexes = append(n.indexes, int32(i))
		}
	}
}

// visit brings a body's list of volumes, and its kick, up to date, and reports whether
// it is in any. Nearby is nil unless the body is a craft.
func (vs *volumes) visit(o *occupant, nearby *nearbyVolumes, center *mgl64.Vec3, events *[]Event) bool {
	point, before := vecOf(center), len(o.volumes)
	// The new list is built on the end of the old, to share its memory.
	if nearby == nil {
		o.volumes = vs.appendHolding(o.volumes, point, false)
	} else {
		nearby.update(vs, point)
		for _, i := range nearby.indexes {
			if v := &vs.list[i]; v.depth(point) >= 0 {
				o.volumes = append(o.volumes, v.ID)
			}
		}
	}
	o.kick = mgl64.Vec3{}
	old, now := o.volumes[:before], o.volumes[before:]
	if !slices.Equal(old, now) {
		vs.cross(o, old, now, events)
	}
	o.volumes = append(o.volumes[:0], now...)
	return len(now) > 0
}

func (vs *volumes) cross(o *occupant, old, now []VolumeID, events *[]Event) {
	for _, id := range old {
		if !slices.Contains(now, id) {
			*events = append(*events, Event{Kind: EventVolumeLeft, Body: o.body, Volume: id})
		}
	}
	for _, id := range now {
		if !slices.Contains(old, id) {
			*events = append(*events, Event{Kind: EventVolumeEntered, Body: o.body, Volume: id})
			def := &vs.find(id).Def
			o.kick = o.kick.Add(def.Rotation.Rotate(def.Kick))
		}
	}
}
