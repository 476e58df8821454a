package netcode_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/enginetest"
	"github.com/hoverkit/hoverkit/internal/netscene"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const tick = time.Second / 120

// match is a server and its clients on a simulated network.
type match struct {
	testing.TB
	net     *network
	sim     *hoverdrive.Sim
	run     *scenes.Run // nil unless it serves a scene
	server  *netcode.Server
	players []*player
	events  []hoverdrive.Event // the server's
	stalled bool               // the server is not being stepped
	each    func()             // called after every tick
}

// player is a client, which runs at 60 frames a second.
type player struct {
	*netcode.Client
	conn     *end
	guest    *netscene.Guest
	err      error
	events   []hoverdrive.Event
	messages []string
	owed     time.Duration
	slower   time.Duration // added to each frame
	paused   bool
	steer    func(seconds float64) hoverdrive.Input
	frame    func() // called after every frame
}

func engine(t testing.TB) physics.Engine {
	t.Helper()
	return enginetest.Need(t, bullet.Engine())
}

// newField is flat ground, and a crate to one side.
func newField(t testing.TB) *hoverdrive.Sim {
	world, err := physics.NewWorld(engine(t), physics.DefaultWorldDef())
	require.NoError(t, err)
	t.Cleanup(world.Close)
	_, err = world.AddBody(physics.Static(physics.Plane{Normal: physics.Up}))
	require.NoError(t, err)
	_, err = world.AddBody(physics.Dynamic(physics.Box{Size: mgl64.Vec3{1, 1, 1}}, 20).At(mgl64.Vec3{-900, 0.5, 0}))
	require.NoError(t, err)
	sim, err := hoverdrive.NewSim(world, hoverdrive.DefaultSimDef())
	require.NoError(t, err)
	return sim
}

// addBike puts it on a grid wide enough that a weaving bike meets no other.
func addBike(sim *hoverdrive.Sim, place int) (*hoverdrive.Craft, error) {
	def := hoverdrive.DefaultCraftDef()
	def.Body.Position = mgl64.Vec3{200 * float64(place%8), 1.5, 200 * float64(place/8)}
	return sim.AddCraft(def)
}

// fieldDef gives each player a new bike.
func fieldDef(sim *hoverdrive.Sim, def netcode.ServerDef) netcode.ServerDef {
	joined := -1
	if def.Join == nil {
		def.Join = func(*netcode.Player) (*hoverdrive.Craft, error) { joined++; return addBike(sim, joined) }
		def.Leave = func(p *netcode.Player) { _ = sim.RemoveCraft(p.Craft()) }
	}
	return def
}

func fieldHooks(t testing.TB, def netcode.ClientDef) netcode.ClientDef {
	var sim *hoverdrive.Sim
	build := def.Build
	def.Build = func(world []byte) (_ *hoverdrive.Sim, err error) {
		if build == nil {
			sim = newField(t)
		} else {
			sim, err = build(world)
		}
		return sim, err
	}
	def.Spawn = func([]byte) (physics.BodyID, error) {
		bike, err := addBike(sim, 0)
		if err != nil {
			return 0, err
		}
		return bike.Body(), nil
	}
	return def
}

func newNetwork(seed uint64) *network { return &network{random: rand.New(rand.NewPCG(seed, 1))} }

func hostField(t testing.TB, seed uint64, def netcode.ServerDef) *match {
	m := &match{TB: t, net: newNetwork(seed), sim: newField(t)}
	var err error
	m.server, err = netcode.NewServer(m.sim, m.net, fieldDef(m.sim, def))
	require.NoError(t, err)
	return m
}

func hostScene(t testing.TB, seed uint64, name string, overrides ...string) *match {
	scene, err := scenes.Load(name, overrides...)
	require.NoError(t, err)
	run, err := scene.Start(engine(t), scenes.Options{Threads: 1})
	require.NoError(t, err)
	t.Cleanup(func() { run.Close() })
	m := &match{TB: t, net: newNetwork(seed), sim: run.Sim(), run: run}
	m.server, err = netscene.Serve(run, m.net, netcode.ServerDef{})
	require.NoError(t, err)
	return m
}

// connect starts a client.
func (m *match) connect(w weather, def netcode.ClientDef) *player {
	p := &player{conn: m.net.dial(w)}
	def.Receive = func(message []byte) { p.messages = append(p.messages, string(message)) }
	if m.run != nil {
		p.guest = &netscene.Guest{Threads: 1, Engine: func(string) (physics.Engine, error) { return engine(m), nil }}
		m.Cleanup(p.guest.Close)
		def = p.guest.Hook(def)
	} else {
		def = fieldHooks(m, def)
	}
	var err error
	p.Client, err = netcode.NewClient(p.conn, def)
	require.NoError(m, err)
	m.players = append(m.players, p)
	return p
}

// join is connect, and runs until the client has joined.
func (m *match) join(w weather, def netcode.ClientDef) *player {
	p := m.connect(w, def)
	m.until(func() bool { return p.Joined() || p.err != nil })
	require.NoError(m, p.err)
	return p
}

func (m *match) step() {
	m.net.now += tick
	if !m.stalled {
		require.NoError(m, m.server.Step())
		m.events = append(m.events, m.sim.Events()...)
	}
	for _, p := range m.players {
		if p.owed += tick; p.owed < 2*tick+p.slower || p.paused {
			continue
		}
		if craft := p.Craft(); craft != nil && p.steer != nil {
			craft.SetInput(p.steer(m.net.now.Seconds()))
		}
		p.err, p.owed = p.Advance(p.owed), 0
		if p.events = append(p.events, p.Events()...); p.frame != nil {
			p.frame()
		}
	}
	if m.each != nil {
		m.each()
	}
}

func (m *match) wait(seconds float64) {
	for range int(math.Round(seconds * 120)) {
		m.step()
	}
}

func (m *match) until(done func() bool) {
	m.Helper()
	for limit := m.net.now + 40*time.Second; !done(); m.step() {
		require.Less(m, m.net.now, limit, "it never happened")
	}
}

// served is the server's counterpart of a player's craft.
func (m *match) served(p *player) *hoverdrive.Craft {
	return m.sim.CraftOf(m.server.BodyOf(p.IDOf(p.Craft().Body())))
}

// seen is a player's counterpart of one of the server's crafts.
func (m *match) seen(by *player, craft *hoverdrive.Craft) *hoverdrive.Craft {
	return by.Sim().CraftOf(by.BodyOf(m.server.IDOf(craft.Body())))
}

// weave changes every frame, as an analogue stick does.
func weave(seconds float64) hoverdrive.Input {
	return hoverdrive.Input{
		Throttle: 0.8 + 0.2*math.Sin(3*seconds), Turn: 0.6 + 0.4*math.Sin(5*seconds), Strafe: 0.5 * math.Sin(2*seconds),
		Boost: math.Sin(seconds) > 0.5,
	}
}

// mash jumps between extremes several times a second, as keys do.
func mash(seconds float64) hoverdrive.Input {
	random := rand.New(rand.NewPCG(uint64(seconds*7), 2))
	key := func() float64 { return float64(random.IntN(3) - 1) }
	return hoverdrive.Input{Throttle: key(), Turn: key(), Strafe: key(), Lift: key(), Boost: key() > 0, Drift: key() > 0}
}

func holding(input hoverdrive.Input) func(float64) hoverdrive.Input {
	return func(float64) hoverdrive.Input { return input }
}

// story lists events in words that are the same on every machine, less changes of thrust.
func story(events []hoverdrive.Event, idOf func(physics.BodyID) netcode.ID) (told []string) {
	for _, e := range events {
		if e.Kind != hoverdrive.EventThrustChanged {
			told = append(told, fmt.Sprint(e.Kind, idOf(e.Body), idOf(e.Other), e.On, e.Mode))
		}
	}
	return told
}

func requireClosed(t testing.TB, err error, code netcode.CloseCode, reason string) {
	t.Helper()
	var why *netcode.CloseError
	require.ErrorAs(t, err, &why)
	require.Equal(t, code, why.Code, why.Reason)
	require.Contains(t, why.Reason, reason)
}

// addRivals adds weaving bikes that the server drives itself.
func addRivals(t testing.TB, sim *hoverdrive.Sim, count int) {
	for i := range count {
		bike, err := addBike(sim, 1+i)
		require.NoError(t, err)
		sim.AddController(hoverdrive.ControllerFunc(func(*hoverdrive.Sim) error {
			bike.SetInput(weave(sim.Time() + float64(i)))
			return nil
		}))
	}
}
