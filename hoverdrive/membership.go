package hoverdrive

import "slices"

// nearbyRadius is how far a craft moves before it looks at every volume again.
const nearbyRadius = 12 // m

// nearbyVolumes lists every volume that a craft can be in while it stays near a place,
// so it saves time and never changes an answer.
type nearbyVolumes struct {
	indexes []int32
	layout  uint64
	place   vec
	outside bool     // its occupant record is known to list no volume
	room    [8]int32 // for indexes, until there are more
}

func (n *nearbyVolumes) update(vs *volumes, point vec) {
	if moved := point.Sub(n.place); n.layout == vs.layout && moved.Dot(moved) < nearbyRadius*nearbyRadius {
		return
	}
	if n.indexes == nil {
		n.indexes = n.room[:]
	}
	n.place, n.layout, n.indexes = point, vs.layout, n.indexes[:0]
	for i := range vs.list {
		if v := &vs.list[i]; v.restless || v.depth(point) > -nearbyRadius-1 {
			n.indexes = append(n.indexes, int32(i))
		}
	}
}

// visitVolumes brings a craft's list of volumes up to date. It adds their influence to sum,
// and reports whether there are any.
func (s *Sim) visitVolumes(c *Craft, center vec, sum *influence, events *[]Event) bool {
	vs, nearby := &s.volumes, &c.nearby
	nearby.update(vs, center)
	var o *occupant
	before := 0
	open := func() {
		o = s.occupant(c.body)
		before = len(o.volumes)
	}
	for _, i := range nearby.indexes {
		v := &vs.list[i]
		if depth := v.depth(center); depth >= 0 {
			if o == nil {
				open()
			}
			o.volumes = append(o.volumes, v.ID)
			v.addTo(sum, depth)
		}
	}
	if o == nil {
		if nearby.outside {
			return false
		}
		open()
	}
	vs.settle(o, before, sum, events)
	nearby.outside = sum.count == 0
	return !nearby.outside
}

// visitCargo is visitVolumes for a body that is no craft.
func (vs *volumes) visitCargo(o *occupant, center vec, events *[]Event) influence {
	sum, before := vs.influenceAt(center, false), len(o.volumes)
	if sum.count > 0 {
		o.volumes = vs.appendHolding(o.volumes, center, false)
	}
	vs.settle(o, before, &sum, events)
	return sum
}

// settle replaces a body's old list of volumes with the new one that was appended to it,
// reports the differences, and adds the kicks of those that it entered.
func (vs *volumes) settle(o *occupant, before int, sum *influence, events *[]Event) {
	old, now := o.volumes[:before], o.volumes[before:]
	if slices.Equal(old, now) {
		o.volumes = old
		return
	}
	for _, id := range old {
		if !slices.Contains(now, id) {
			*events = append(*events, Event{Kind: EventVolumeLeft, Body: o.body, Volume: id})
		}
	}
	for _, id := range now {
		if !slices.Contains(old, id) {
			*events = append(*events, Event{Kind: EventVolumeEntered, Body: o.body, Volume: id})
			v := vs.find(id)
			sum.kick = sum.kick.Add(v.axes.Apply(vecOf(&v.Def.Kick)))
		}
	}
	o.volumes = append(o.volumes[:0], now...)
}
