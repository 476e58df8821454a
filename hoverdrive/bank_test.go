package hoverdrive_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
)

func TestTheRestPoseTurnsThePictureLikeASceneRotation(t *testing.T) {
	for key, axis := range map[string]struct{ from, to mgl64.Vec3 }{
		"bank.rest_yaw":   {physics.Forward, physics.Right},
		"bank.rest_pitch": {physics.Forward, physics.Up},
		"bank.rest_roll":  {physics.Up, physics.Right},
	} {
		def := hoverdrive.DefaultDriveDef()
		require.NoError(t, def.Settings.Set(key, math.Pi/2))
		drive, err := hoverdrive.NewDrive(def)
		require.NoError(t, err)
		assert.InDelta(t, 0, drive.Bank().Rotate(axis.from).Sub(axis.to).Len(), 1e-12, key)
	}
}
