//go:build cgo && linux

// Package soak_test runs a busy server's hour, and demands that memory stays flat.
package soak_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
	"github.com/hoverkit/hoverkit/internal/nativeheap"
	"github.com/hoverkit/hoverkit/jolt"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

const (
	crafts = 64
	rate   = 30
	// slack allows for buffers that grow to their largest need. A leak of 50 bytes for
	// each spawn would exceed it.
	slack = 256 << 10
)

// server is a ring road on which the oldest craft makes way for a new one twice a
// second. A quarter of the crafts race, and the rest park or drive blindly into walls.
type server struct {
	*require.Assertions
	sim     *hoverdrive.Sim
	line    *pilot.Line
	traffic pilot.Traffic
	pilots  []hoverdrive.ControllerID // of each craft, oldest first
	saved   hoverdrive.Snapshot
	impacts int
}

func newServer(t *testing.T, world *physics.World) *server {
	s := &server{Assertions: require.New(t)}
	var road []mesh.TrackPoint
	var line []pilot.LinePoint
	for i := range 200 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 200)
		at := mgl64.Vec3{200 * cos, 5 * sin * cos, 200 * sin}
		road, line = append(road, mesh.TrackPoint{Position: at, Right: 9, Left: 9}), append(line, pilot.LinePoint{Position: at, Right: 9, Left: 9})
	}
	track, err := mesh.NewTrack(road)
	s.NoError(err)
	shape, err := track.Mesh(5)
	s.NoError(err)
	_, err = world.AddBody(physics.Static(shape))
	s.NoError(err)
	s.line, err = pilot.NewLine(line)
	s.NoError(err)
	s.sim, err = hoverdrive.NewSim(world, hoverdrive.SimDef{Rate: rate, AirDensity: 1})
	s.NoError(err)
	return s
}

// spawn depends on the tick alone, so that a replay repeats it.
func (s *server) spawn() {
	if len(s.pilots) == crafts {
		s.NoError(s.sim.RemoveCraft(s.sim.Crafts()[0]))
		s.NoError(s.sim.RemoveController(s.pilots[0]))
		s.pilots = s.pilots[1:]
	}
	random := rand.New(rand.NewPCG(uint64(s.sim.Tick()), 0))
	def, pose := hoverdrive.DefaultCraftDef(), s.line.Pose(random.Float64()*s.line.Length(), 0, 1.5)
	def.Body.Position, def.Body.Rotation = pose.Position, pose.Rotation
	def.Body.Shape = physics.Box{Size: mgl64.Vec3{2, 0.6, 3 + random.Float64()}}
	craft, err := s.sim.AddCraft(def)
	s.NoError(err)
	blind := hoverdrive.Input{Throttle: 0.3 * float64(random.IntN(4)/3)}
	var driver hoverdrive.Controller = hoverdrive.ControllerFunc(func(*hoverdrive.Sim) error {
		craft.SetInput(blind)
		return nil
	})
	if random.IntN(4) == 0 {
		driver, err = pilot.NewRacer(craft, pilot.RacerDef{Line: s.line, Traffic: &s.traffic})
		s.NoError(err)
	}
	s.pilots = append(s.pilots, s.sim.AddController(driver))
}

func (s *server) run(ticks int) {
	for range ticks {
		if s.sim.Tick()%(rate/2) == 0 {
			s.spawn()
		}
		if err := s.sim.Step(); err != nil {
			s.NoError(err)
		}
		for _, event := range s.sim.Events() {
			if event.Kind == hoverdrive.EventHullImpact {
				s.impacts++
			}
		}
	}
}

// runMinutes rewinds across a spawn and a removal every five seconds.
func (s *server) runMinutes(minutes int) {
	for range 12 * minutes {
		s.run(5*rate - 20)
		s.NoError(s.sim.Save(&s.saved))
		pilots := s.pilots[:len(s.pilots):len(s.pilots)]
		s.run(20)
		want := s.sim.Hash()
		s.NoError(s.sim.Restore(&s.saved))
		s.pilots = pilots
		s.run(20)
		s.Equal(want, s.sim.Hash(), "at tick %d", s.sim.Tick())
	}
}

func memory() (inGo, inC int) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc), nativeheap.InUse()
}

func TestAnHourLeavesMemoryFlat(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a minute")
	}
	for _, engine := range []physics.Engine{bullet.Engine(), jolt.Engine()} {
		t.Run(engine.Name(), func(t *testing.T) {
			world, err := physics.NewWorld(engine, physics.DefaultWorldDef())
			if errors.Is(err, errors.ErrUnsupported) {
				t.Skip(err)
			}
			require.NoError(t, err)
			defer world.Close()
			s := newServer(t, world)
			s.runMinutes(10)
			goBefore, cBefore := memory()
			s.runMinutes(50)
			goAfter, cAfter := memory()

			t.Logf("%d impacts; from minute 10 to 60, Go went from %d to %d bytes and C++ from %d to %d",
				s.impacts, goBefore, goAfter, cBefore, cAfter)
			assert.Len(t, s.sim.Crafts(), crafts)
			assert.Greater(t, s.impacts, 1000)
			assert.Less(t, goAfter-goBefore, slack)
			assert.Less(t, cAfter-cBefore, slack)
		})
	}
}
