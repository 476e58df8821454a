package conformance

import (
	"slices"
	"sync"

	"github.com/hoverkit/hoverkit/physics"
)

var fanCases = []testCase{
	{"fan/equals-single-rays", 12, fansEqualSingleRays},
	{"fan/cache-changes-no-bit", 12, cachesChangeNoBit},
	{"fan/in-parallel", 4, fansCastInParallel},
}

// fan is rays that a body carries.
type fan struct {
	carrier physics.BodyID
	filter  physics.Filter
	rays    []physics.Ray
}

// busyScene has carriers that drift over hills among things that move, appear and go.
type busyScene struct {
	*trial
	w      *world
	land   physics.BodyID
	others []physics.BodyID
	fans   []fan
}

func (t *trial) busyScene() *busyScene {
	s := &busyScene{trial: t, w: t.open(physics.WorldDef{Threads: 1}, 60)}
	s.land = s.w.add(oneOf(t, physics.Static, physics.Kinematic)(t.sheet(16, 30, hills)))
	s.w.add(flatFloor().At(vec{0, -1.5, 0}))
	for range 12 {
		s.others = append(s.others, s.w.add(s.drifter()))
	}
	for range 6 {
		def := moving(oneOf(t, physics.Dynamic(t.box(1), 5), physics.Kinematic(t.box(1))), t.point(oneOf(t, 0.2, 3)))
		def.Position, def.Spin = s.place().Position, t.point(0.7)
		carrier := s.w.add(def)
		for range 1 + t.IntN(2) {
			s.fans = append(s.fans, fan{carrier: carrier, rays: s.downwardRays()})
		}
	}
	return s
}

func (s *busyScene) place() physics.Pose {
	return physics.Pose{Position: vec{s.between(-5, 5), s.between(1, 3), s.between(-5, 5)}, Rotation: s.rotation()}
}

func (s *busyScene) drifter() physics.BodyDef {
	def := placed(s.ofAnyMotion(s.anySolid(2)), s.place())
	if def.Surface = oneOf(s.trial, "", "ice"); def.Motion != physics.MotionStatic {
		def.Velocity, def.Spin = s.point(oneOf(s.trial, 0, 3.0, 30)), s.point(2)
	}
	return def
}

func (s *busyScene) downwardRays() []physics.Ray {
	rays, length := make([]physics.Ray, 1+s.IntN(6)), oneOf(s.trial, 1, 2.5, 2.5, 4, 2000)
	for i := range rays {
		rays[i] = physics.Ray{Origin: s.point(1), Direction: s.around(vec{0, -1, 0}, 0.6), Length: length}
	}
	return rays
}

// stir does one of the things that could leave a cache out of date, and may step.
func (s *busyScene) stir() {
	other, f := &s.others[s.IntN(len(s.others))], &s.fans[s.IntN(len(s.fans))]
	switch s.IntN(16) {
	case 0:
		succeed(s.w.Teleport(*other, s.place()))
	case 1:
		succeed(s.w.RemoveBody(*other))
		*other = s.w.add(s.drifter())
	case 2:
		succeed(s.w.Teleport(f.carrier, at(s.place().Position)))
	case 3:
		f.rays = s.downwardRays()
	case 4:
		f.filter = oneOf(s.trial, physics.Filter{}, physics.Filter{Surfaces: []string{"ice"}}, physics.Filter{Ignores: 1})
	case 5:
		succeed(s.w.Teleport(s.land, physics.Pose{Position: s.point(0.3), Rotation: s.heading()}))
	default:
		s.w.step()
	}
}

func castFans(w *world, fans []fan) ([]physics.Hit, error) {
	var batch physics.RayBatch
	for _, f := range fans {
		batch.Add(f.carrier, f.filter, f.rays...)
	}
	return w.CastRays(&batch)
}

func fansEqualSingleRays(t *trial) {
	s := t.busyScene()
	for range 120 {
		s.stir()
		hits := must(castFans(s.w, s.fans))
		for _, f := range s.fans {
			pose := s.w.state(f.carrier).Pose()
			f.filter.Exclude = f.carrier
			for _, ray := range f.rays {
				ray.Origin, ray.Direction = pose.Transform(ray.Origin), pose.Rotation.Rotate(ray.Direction)
				want := must(s.w.CastRay(ray, f.filter))
				equal("the body hit", hits[0].Body, want.Body)
				nearVec("the point", hits[0].Point, want.Point, t.fine()*(1+want.Distance*want.Distance))
				hits = hits[1:]
			}
		}
	}
}

// A world restored into fresh memory has no history to cache.
func cachesChangeNoBit(t *trial) {
	s := t.busyScene()
	var snapshot physics.Snapshot
	for i := range 120 {
		s.stir()
		hits := must(castFans(s.w, s.fans))
		if i%6 != 0 {
			continue
		}
		succeed(s.w.Save(&snapshot))
		fresh := t.open(s.w.Def(), 60)
		succeed(fresh.Restore(&snapshot))
		for i, want := range must(castFans(fresh, s.fans)) {
			equal("a hit", hits[i], want)
		}
		fresh.Close()
	}
}

func fansCastInParallel(t *trial) {
	s := t.busyScene()
	// Each carrier's fans are next to one another.
	var groups [][]fan
	for i, f := range s.fans {
		if i == 0 || f.carrier != s.fans[i-1].carrier {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], f)
	}
	hits, errs := make([][]physics.Hit, len(groups)), make([]error, len(groups))
	for range 100 {
		s.w.step()
		var casting sync.WaitGroup
		for i, group := range groups {
			casting.Go(func() { hits[i], errs[i] = castFans(s.w, group) })
		}
		casting.Wait()
		for i, group := range groups {
			succeed(errs[i])
			checkf(slices.Equal(hits[i], must(castFans(s.w, group))), "hits cast in parallel differ from those cast alone")
		}
	}
}
