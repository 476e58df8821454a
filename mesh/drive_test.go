package mesh_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/bullet"
	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/physics"
)

// hoverAndDrive sets the HexGL ship down at x and z, and drives it along heading.
func hoverAndDrive(t *testing.T, ground physics.Shape, x, z, heading, within float64) {
	t.Helper()
	ship, err := mesh.LoadModel(publicFile(t, "hexgl/feisar_ship.obj"), mesh.ModelOptions{Forward: "z"})
	require.NoError(t, err)
	world, err := bullet.NewWorld(physics.DefaultWorldDef())
	if err != nil {
		t.Skipf("no engine: %v", err)
	}
	defer world.Close()
	_, err = world.AddBody(physics.Static(ground))
	require.NoError(t, err)
	below, err := world.CastRay(physics.Ray{Origin: mgl64.Vec3{x, 1000, z}, Direction: physics.Up.Mul(-1), Length: 1000}, physics.Filter{})
	require.NoError(t, err)
	require.True(t, below.Found())

	def := hoverdrive.DefaultCraftDef()
	def.Body.Shape, err = ship.Hull()
	require.NoError(t, err)
	def.Body.Position, def.Body.Rotation = below.Point.Add(physics.Up.Mul(2)), mgl64.QuatRotate(heading, physics.Up)
	sim, err := hoverdrive.NewSim(world, hoverdrive.DefaultSimDef())
	require.NoError(t, err)
	craft, err := sim.AddCraft(def)
	require.NoError(t, err)
	fly := func(seconds int, throttle float64) {
		craft.SetInput(hoverdrive.Input{Throttle: throttle})
		for range 120 * seconds {
			require.NoError(t, sim.Step())
			require.Empty(t, world.Contacts(), "the hull touches at %v", craft.State().Position)
			require.True(t, craft.Telemetry().Grounded, "it is airborne at %v", craft.State().Position)
		}
	}
	fly(3, 0)
	assert.InDelta(t, 1.2, craft.Telemetry().Altitude, 0.05, "the default hover height")
	start := craft.State().Position
	fly(5, 0.25)
	// On the level, 6.25 m/s² against a drag of 0.4 /s covers 44.3 m in 5 s.
	assert.InDelta(t, 44.3, craft.State().Position.Sub(start).Dot(def.Body.Rotation.Rotate(physics.Forward)), within)
}

func TestHexGLShipDrivesOnItsTrack(t *testing.T) {
	track, err := mesh.LoadModel(publicFile(t, "hexgl/cityscape_track.obj"), mesh.ModelOptions{})
	require.NoError(t, err)
	hoverAndDrive(t, mustMesh(t, track), -2268, -886, 0, 0.3) // on the starting straight
}

func TestHexGLShipDrivesOnAHeightmap(t *testing.T) {
	heightmap, err := mesh.LoadHeightmap(publicFile(t, "panda3d/heightfield.png"))
	require.NoError(t, err)
	terrain, err := heightmap.Heightfield(mgl64.Vec3{8192, 100, 8192})
	require.NoError(t, err)
	hoverAndDrive(t, terrain, 0, 0, 1, 4) // up a slight slope
}
