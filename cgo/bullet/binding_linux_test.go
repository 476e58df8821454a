//go:build cgo

package bullet

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/engine"
)

// The test runs itself again with the single-precision library loaded first, as it
// is in a host that links it.
func TestRefusesASinglePrecisionBullet(t *testing.T) {
	const variable = "HOVERKIT_TEST_IMPOSTOR"
	if library := os.Getenv(variable); library != "" {
		_, err := Driver().Open(engine.WorldDef{Threads: 1})
		require.ErrorContains(t, err, library)
		return
	}
	if strings.Contains(os.Getenv("CGO_LDFLAGS"), "sanitize") {
		t.Skip("the sanitizer must be loaded first")
	}
	for _, name := range []string{"libBulletDynamics.so", "libBulletCollision.so", "libLinearMath.so"} {
		found, err := filepath.Glob("/usr/lib/*/" + name)
		require.NoError(t, err)
		if len(found) == 0 {
			t.Skip("there is no single-precision Bullet here")
		}
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "LD_PRELOAD="+found[0], variable+"="+name)
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		require.Contains(t, string(output), "--- PASS")
	}
}
