package pilot_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/pilot"
)

func newPlayer(t require.TestingT, bindings pilot.Bindings) *pilot.Player {
	player, err := pilot.NewPlayer(bindings)
	require.NoError(t, err)
	return player
}

func TestDefaultKeys(t *testing.T) {
	player := newPlayer(t, pilot.DefaultBindings())
	for key, want := range map[string]hoverdrive.Input{
		"KeyW": {Throttle: 1}, "KeyS": {Throttle: -1}, "KeyA": {Turn: -1}, "KeyD": {Turn: 1},
		"KeyQ": {Strafe: -1}, "KeyE": {Strafe: 1}, "Space": {Lift: 1}, "ControlLeft": {Lift: -1},
		"KeyR": {Pitch: 1}, "KeyF": {Pitch: -1}, "KeyZ": {Roll: -1}, "KeyC": {Roll: 1},
		"ShiftLeft": {Boost: true}, "AltLeft": {Drift: true}, "KeyX": {Brake: true}, "KeyP": {},
	} {
		player.Set(key, 1)
		assert.Equal(t, want, player.Input(), key)
		player.Set(key, 0)
	}
	player.Set("KeyW", 1)
	player.Set("Button7", 1)
	player.Set("KeyS", 1)
	assert.Zero(t, player.Input(), "opposites cancel")
}

func TestSticksHaveADeadZoneAndTheirWholeRange(t *testing.T) {
	player := newPlayer(t, pilot.DefaultBindings())
	for stick, turn := range map[float64]float64{0.1: 0, -0.15: 0, 0.575: 0.5, -1: -1, 7: 1} {
		player.Set("Axis0", stick)
		assert.InDelta(t, turn, player.Input().Turn, 1e-12, stick)
	}
}

func TestATapTogglesOnceHoweverLongItIsHeld(t *testing.T) {
	_, craft := onPlain(t, 60, "default", hoverdrive.ModeHover)
	player := newPlayer(t, pilot.DefaultBindings())
	for range 4 { // as a key repeats
		player.Set("KeyT", 1)
		require.NoError(t, player.Drive(craft))
		assert.Equal(t, hoverdrive.ModeFlight, craft.Mode())
	}
	for _, value := range []float64{0, 1, 0} { // all within a frame
		player.Set("KeyT", value)
	}
	require.NoError(t, player.Drive(craft))
	assert.Equal(t, hoverdrive.ModeHover, craft.Mode())
}

func TestBindingsAreRemappedAndSaved(t *testing.T) {
	saved, err := json.Marshal(pilot.BrowserBindings().Rebind("KeyW", "KeyX"))
	require.NoError(t, err)
	assert.NotContains(t, string(saved), "Control")
	var bindings pilot.Bindings
	require.NoError(t, json.Unmarshal(saved, &bindings))
	player := newPlayer(t, append(bindings, pilot.Binding{Control: "Mouse0", Action: "fire"}))
	for _, control := range []string{"KeyX", "KeyV", "Mouse0"} {
		player.Set(control, 1)
	}
	assert.Equal(t, hoverdrive.Input{Throttle: 1, Lift: -1}, player.Input())
	assert.True(t, player.Pressed("fire"))

	_, err = pilot.NewPlayer(pilot.Bindings{{Control: "Axis0", Action: pilot.Turn, DeadZone: 1}})
	require.ErrorContains(t, err, `binding 0 ("Axis0"): the dead zone is 1`)
}

func TestAnyControlsGiveAValidInput(t *testing.T) {
	bindings := pilot.DefaultBindings()
	values := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(-1), 1}))
	rapid.Check(t, func(t *rapid.T) {
		player := newPlayer(t, bindings)
		for range 20 {
			player.Set(rapid.SampledFrom(bindings).Draw(t, "binding").Control, values.Draw(t, "value"))
		}
		require.Equal(t, player.Input().Clamped(), player.Input())
		player.Release()
		require.Zero(t, player.Input())
	})
}
