package viewer

import (
	"bytes"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

func TestKeysDriveTheCraft(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes)})
	r := rehearse(t, play)
	r.press("KeyW")
	r.wait(1.5) // 25 m/s² against a drag of 0.4 /s reaches the limit in 0.96 s
	assert.InDelta(t, 20, float64(r.frame().HUD.Speed), 0.1)
	assert.Less(t, r.frame().poses[1][2], -15.0)

	r.press("KeyT")
	r.press()
	assert.Equal(t, "flight", r.frame().HUD.Mode)
	r.order(order{Do: doRespawn})
	assert.InDelta(t, 0, r.frame().poses[1][2], 0.01)
}

func TestKeysAreReleasedWhenTheirTabGoes(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes)})
	r := rehearse(t, play)
	throttle := func() float64 { return play.craft.Craft().Input().Throttle }

	r.press("KeyW")
	onlooker := r.tabs.admit()
	r.order(order{Do: doControls, from: onlooker})
	r.order(order{Do: doLeave, from: onlooker})
	assert.Equal(t, 1.0, throttle(), "another tab's doings")
	r.order(order{Do: doLeave})
	assert.Zero(t, throttle(), "closed")

	r.press("KeyW")
	r.wait(silenceLimit.Seconds() + 0.1)
	assert.Zero(t, throttle(), "frozen")
}

func TestScriptDrivesUntilAControlIsTouched(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes), Craft: "other"})
	r := rehearse(t, play)
	craft := play.craft.Craft()
	assert.Equal(t, -1.0, craft.Input().Throttle)
	r.press("KeyD")
	assert.Equal(t, hoverdrive.Input{Turn: 1}, craft.Input())
	r.press()
	r.order(order{Do: doAutomate})
	assert.Equal(t, hoverdrive.Input{Throttle: -1}, craft.Input())

	r.order(order{Do: doNext})
	assert.Equal(t, 1, r.frame().Focus)
	assert.Contains(t, r.latest(topicTuning), `"craft":"bike"`)
}

func TestAimTurnsTheNoseInFlight(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes)})
	r := rehearse(t, play)
	r.press("KeyT")
	r.press()
	r.order(order{Do: doAim, Swing: [2]float64{0.6, 0}})
	r.wait(3)
	nose := play.craft.Craft().State().Rotation.Rotate(physics.Forward)
	assert.InDelta(t, math.Sin(0.6), nose.X(), 0.02)
	assert.NotNil(t, r.frame().Aim)
	r.order(order{Do: doUnaim})
	assert.Nil(t, r.frame().Aim)
}

func TestCameraIsSteadyOnAFastCarrierFarAway(t *testing.T) {
	r := rehearse(t, newPlay(t, PlayDef{Scene: writeScene(t, `
bodies:
  - {name: deck, kinematic: true, shape: {box: [40, 1, 80]}, position: [300000, 0, 0], velocity: [0, 0, -700],
     spin: [0, 3, 0], zone: {size: [60, 40, 100]}}
crafts: [{name: bike, in: deck, position: [5, 2, 10]}]`)}))
	onDeck := func() mgl64.Vec3 {
		eye, deck := r.frame().poses[0], r.frame().poses[1]
		turn := mgl64.Quat{W: deck[6], V: mgl64.Vec3(deck[3:6])}
		return turn.Inverse().Rotate(mgl64.Vec3(eye[:3]).Sub(mgl64.Vec3(deck[:3])))
	}
	r.wait(3)
	first := onDeck()
	for range 50 { // a frame of 10 ms falls at every phase of a substep
		r.wait(0.01)
		require.Less(t, onDeck().Sub(first).Len(), 0.002)
	}
}

func TestLandingMakesAPuffAndDebugLevelsAddShapes(t *testing.T) {
	r := rehearse(t, newPlay(t, PlayDef{Scene: writeScene(t, strings.Replace(twoBikes, "[0, 1.5, 0]", "[7, 5, 0]", 1))}))
	r.wait(1)
	require.Len(t, r.frame().Puffs, 1)
	at := r.frame().Puffs[0].At
	assert.Less(t, math.Hypot(float64(at[0]-7), float64(at[1])), 0.12, "within two substeps of its fall at 6.7 m/s")
	r.wait(2)
	assert.Empty(t, r.frame().Puffs)

	assert.Empty(t, r.frame().Shapes)
	r.order(order{Do: doDebug, Value: 1})
	assert.Len(t, r.frame().Shapes, 2*4*2, "a ray and a normal for each point of two crafts")
	r.order(order{Do: doDebug, Value: 1e99})
	assert.Equal(t, 2, r.frame().Debug)
	assert.Greater(t, len(r.frame().Shapes), 2*4*3)
}

func TestTuningOutlastsARestartAndCanBeReverted(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes)})
	r := rehearse(t, play)
	turnRate := func() float64 { return play.craft.Craft().Settings().TurnRate }
	r.order(order{Do: doTune, Key: "turn_rate", Value: 180})
	assert.InDelta(t, math.Pi, turnRate(), 1e-12)

	r.order(order{Do: doTune, Key: "turn_rate", Value: -1})
	assert.Contains(t, r.latest(topicTuning), `"refusal":"turn_rate`)
	r.wait(1)
	r.order(order{Do: doRestart})
	assert.Less(t, play.run.Time(), 0.1)
	assert.InDelta(t, math.Pi, turnRate(), 1e-12)

	r.order(order{Do: doUntune})
	assert.InDelta(t, mgl64.DegToRad(100), turnRate(), 1e-12)
}

func TestSavingReloadsAndAnErrorLeavesTheOldScene(t *testing.T) {
	scene := writeScene(t, twoBikes)
	play := newPlay(t, PlayDef{Scene: scene})
	r := rehearse(t, play)
	first := play.run

	require.NoError(t, os.WriteFile(scene.Name(), []byte(strings.Replace(twoBikes, "max_speed", "max_sped", 1)), 0o600))
	r.eventually(func() bool { return strings.Contains(r.latest(topicProblem), "max_sped") })
	tick := first.Tick()
	r.wait(0.5)
	assert.InDelta(t, tick+60, first.Tick(), 1)

	// The new scene lacks a file, which the old one never read.
	rock := strings.Replace(twoBikes, "{plane: [0, 1, 0]}", "{mesh: rock.obj}", 1)
	require.NoError(t, os.WriteFile(scene.Name(), []byte(rock), 0o600))
	r.eventually(func() bool { return strings.Contains(r.latest(topicProblem), "rock.obj") })
	obj := strings.Replace(scene.Name(), "scene.yaml", "rock.obj", 1)
	require.NoError(t, os.WriteFile(obj, []byte("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"), 0o600))
	r.eventually(func() bool { return play.run != first })
	assert.JSONEq(t, `{"problem": ""}`, r.latest(topicProblem))
	assert.Contains(t, r.latest(topicStage), `"kind":"mesh"`)
}

type take struct{ bytes.Buffer }

func (*take) Close() error { return nil }

func TestEachRunIsARecordingThatReplays(t *testing.T) {
	var takes []*take
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes), Record: func() io.WriteCloser {
		takes = append(takes, new(take))
		return takes[len(takes)-1]
	}})
	r := rehearse(t, play)
	for range 2 {
		r.press("KeyW", "KeyT")
		r.order(order{Do: doAim, Swing: [2]float64{0.5, 0.2}})
		r.order(order{Do: doUnaim})
		r.order(order{Do: doTune, Key: "drag", Value: 2})
		r.order(order{Do: doRespawn})
		r.wait(5) // past the scene's end
		r.order(order{Do: doRestart})
	}
	require.Len(t, takes, 3)
	for _, take := range takes[:2] {
		recording, err := scenes.ReadRecording(take)
		require.NoError(t, err)
		assert.True(t, recording.Whole())
		assert.Greater(t, recording.Ticks(), int64(600))
		_, err = recording.Run(t.Context(), play.def.Engine, scenes.Options{})
		assert.NoError(t, err)
	}
}

func TestJointsAreRodsInTheirBodiesFrames(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, `
bodies:
  - {name: post, shape: {box: [1, 1, 1]}, position: [0, 9, 0]}
  - {name: bob, mass: 1, shape: {sphere: 0.2}, position: [3, 5, 0], rotation: {yaw: 90}}
joints:
  - {type: distance, a: bob, b: post, anchor: [0, 8, 0]}
  - {type: ball, a: bob, anchor: [5, 5, 0]}`)})
	stage, _, err := describe(play.stage)
	require.NoError(t, err)
	require.Len(t, stage.Rods, 2)
	assert.Equal(t, [2]rodEnd{{Body: 1}, {0, mgl64.Vec3{0, -1, 0}}}, stage.Rods[0])
	assert.InDeltaSlice(t, []float64{0, 0, -2}, stage.Rods[1][0].At[:], 1e-12, "it faces +x")
}

func TestOnlyACraftCanBeDriven(t *testing.T) {
	def := PlayDef{Scene: writeScene(t, twoBikes), Engine: needEngine(t)}
	for name, want := range map[string]string{"bik": `"bike"`, "ground": "plain body"} {
		def.Craft = name
		_, err := NewPlay(def)
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryBuiltInSceneShows(t *testing.T) {
	for _, entry := range scenes.Catalogue() {
		t.Run(entry.Name, func(t *testing.T) {
			scene, err := scenes.Load(entry.Name)
			require.NoError(t, err)
			r := rehearse(t, newPlay(t, PlayDef{Scene: scene}))
			for _, do := range []string{doNext, doRespawn, doAim, doTune, doUntune, doAutomate, doDebug, doSeek, "unheard of"} {
				r.order(order{Do: do, Value: 2})
			}
			assert.Positive(t, r.frame().Tick)
			assert.JSONEq(t, `{"problem": ""}`, r.latest(topicProblem))
		})
	}
}
