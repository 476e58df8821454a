package netcode_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
)

var bothKinds = map[string]netcode.ClientDef{"predicting": {}, "interpolating": {Interpolate: true}}

func TestEveryMachineHasTheInputAndTheDrive(t *testing.T) {
	for name, def := range bothKinds {
		t.Run(name, func(t *testing.T) {
			m := hostField(t, 1, netcode.ServerDef{})
			p, other := m.join(rough, def), m.join(rough, def)
			p.steer = holding(hoverdrive.Input{Throttle: 7, Turn: -0.37, Boost: true, Buttons: 1<<31 | 5})
			require.NoError(t, p.Craft().SetHeight(2.25))
			require.NoError(t, p.Craft().SetGear(true))
			m.wait(1.5)
			want, served := hoverdrive.Input{Throttle: 1, Turn: -0.37, Boost: true, Buttons: 1<<31 | 5}, m.served(p)
			require.Less(t, served.Telemetry().EnergyRatio, 0.8)
			for _, craft := range []*hoverdrive.Craft{p.Craft(), served, m.seen(other, served)} {
				d := craft.DriveState()
				assert.Equal(t, want, craft.Input())
				assert.Equal(t, 2.25, d.TargetHeight)
				assert.True(t, d.Boosting && d.GearDown && d.Grounded)
				assert.InDelta(t, served.Telemetry().EnergyRatio, craft.Telemetry().EnergyRatio, 0.1)
			}
			assert.InDelta(t, served.Telemetry().Thrust, other.Thrust(m.seen(other, served)), 0.05)
			assert.Zero(t, m.served(other).Input())
		})
	}
}

func TestOthersAreShownWhereTheServerHasThem(t *testing.T) {
	for name, def := range bothKinds {
		m := hostField(t, 2, netcode.ServerDef{})
		p, other := m.join(rough, netcode.ClientDef{}), m.join(rough, def)
		p.steer = holding(hoverdrive.Input{Throttle: 1, Turn: 0.5})
		m.wait(2)
		truth, shown := map[int64]mgl64.Vec3{}, map[int64]mgl64.Vec3{}
		m.each = func() { truth[m.sim.Tick()] = m.served(p).State().Position }
		other.frame = func() {
			pose, _ := other.Picture().Pose(m.seen(other, m.served(p)).Body(), 1)
			shown[other.Sim().Tick()] = pose.Position
		}
		m.wait(5)
		var gaps []float64
		for tick, at := range shown {
			if want, known := truth[tick]; known {
				gaps = append(gaps, at.Sub(want).Len())
			}
		}
		require.Greater(t, len(gaps), 250)
		assert.Less(t, slices.Max(gaps), 0.05, name)
		assert.Equal(t, def.Interpolate, other.Sim().Tick() < m.sim.Tick(), name)
	}
}

func TestEventsFireOnceEverywhere(t *testing.T) {
	for seed := range uint64(3) {
		m := hostField(t, seed, netcode.ServerDef{})
		players := []*player{m.join(rough, netcode.ClientDef{}), m.join(rough, netcode.ClientDef{}), m.join(rough, netcode.ClientDef{Interpolate: true})}
		m.wait(2)
		m.events = nil
		for _, p := range players {
			p.events = nil
		}
		p := players[0]
		for round := range 6 {
			p.steer = holding(hoverdrive.Input{Throttle: 1, Boost: round%2 == 0})
			require.NoError(t, m.served(p).ApplyImpulse(mgl64.Vec3{0, 2400, 0}, mgl64.Vec3{}))
			for range 12 { // nudges that the client cannot foresee keep it replaying
				require.NoError(t, m.served(p).ApplyImpulse(mgl64.Vec3{20, 3, 0}, mgl64.Vec3{}))
				m.wait(0.25)
			}
		}
		require.NoError(t, p.Craft().SetMode(hoverdrive.ModeFlight))
		m.wait(2)
		want := story(m.events, m.server.IDOf)
		require.Greater(t, len(want), 20)
		require.Greater(t, p.Stats().Rollbacks, int64(50))
		for _, p := range players {
			assert.ElementsMatch(t, want, story(p.events, p.IDOf))
			assert.Greater(t, len(p.events), len(want), "changes of thrust")
		}
	}
}

func TestOwnEventsFireAtOnce(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(rough, netcode.ClientDef{})
	m.wait(1)
	p.events, p.steer = nil, holding(hoverdrive.Input{Throttle: 1, Boost: true})
	m.wait(2.0 / 60)
	assert.True(t, slices.ContainsFunc(p.events, func(e hoverdrive.Event) bool { return e.Kind == hoverdrive.EventBoostChanged && e.On }))
}

func TestTheServerOverrulesAClient(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{Allow: func(_ *netcode.Player, c netcode.Command) bool { return c.Mode == nil }})
	p := m.join(rough, netcode.ClientDef{})
	m.wait(1)
	require.NoError(t, p.Craft().SetMode(hoverdrive.ModeFlight))
	require.NoError(t, p.Craft().ApplyImpulse(mgl64.Vec3{4000, 0, 0}, mgl64.Vec3{}))
	require.NoError(t, m.served(p).AddEnergy(-1e6))
	m.wait(0.05)
	assert.Equal(t, hoverdrive.ModeFlight, p.Craft().Mode())
	m.wait(0.6)
	assert.Equal(t, hoverdrive.ModeHover, p.Craft().Mode())
	assert.InDelta(t, 0, p.Craft().State().Position.X(), 1e-6)
	assert.Less(t, p.Craft().Telemetry().EnergyRatio, 0.2)
}

func TestACorrectionIsMeasuredAndSmoothed(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(rough, netcode.ClientDef{})
	m.wait(1)
	pose := m.served(p).State().Pose()
	pose.Position[0] += 2
	require.NoError(t, m.sim.World().Teleport(m.served(p).Body(), pose))
	var last, stride float64
	p.frame = func() {
		pose, _ := p.Picture().Pose(p.Craft().Body(), p.Fraction())
		stride, last = max(stride, pose.Position.X()-last), pose.Position.X()
	}
	m.wait(1.5)
	stats := p.Stats()
	assert.Equal(t, int64(1), stats.Rollbacks)
	assert.InDelta(t, 2, stats.CorrectionMax, 1e-6)
	assert.InEpsilon(t, 2, stats.CorrectionP99, 0.02) // of under a hundred states
	assert.InDelta(t, 2, last, 1e-3)
	assert.Less(t, stride, 2*0.23) // 1 - exp(-15/60) of it in a frame
}

func TestTheWorldAndMessagesArriveWhole(t *testing.T) {
	world := bytes.Repeat([]byte("0123456"), 100_000)
	m := hostField(t, 1, netcode.ServerDef{World: world, Receive: func(from *netcode.Player, message []byte) {
		assert.NoError(t, from.Send(append([]byte(from.Name()), message...)))
	}})
	p := m.join(rough, netcode.ClientDef{Name: "a\x1b", Build: func(got []byte) (*hoverdrive.Sim, error) {
		assert.True(t, bytes.Equal(world, got))
		return newField(t), nil
	}})
	var want []string
	for _, text := range []string{"", "one", "two", string(world[:60_000])} {
		require.NoError(t, p.Send([]byte(text)))
		want = append(want, "a "+text)
	}
	m.wait(2)
	assert.Equal(t, want, p.messages)
	assert.ErrorContains(t, p.Send(world), "the limit is 65536")
}

func TestAnAmendmentOutlastsRollbacks(t *testing.T) {
	m := hostField(t, 1, netcode.ServerDef{})
	p := m.join(rough, netcode.ClientDef{})
	settings := hoverdrive.DefaultSettings()
	settings.MaxSpeed = 11
	require.NoError(t, m.served(p).SetSettings(settings))
	require.NoError(t, p.Amend(func() error { return p.Craft().SetSettings(settings) }))
	require.NoError(t, m.served(p).ApplyImpulse(mgl64.Vec3{100, 0, 0}, mgl64.Vec3{}))
	p.steer = holding(hoverdrive.Input{Throttle: 1})
	m.wait(2)
	assert.Equal(t, int64(1), p.Stats().Rollbacks)
	assert.InDelta(t, 11, p.Craft().Telemetry().Speed, 0.1)
}
