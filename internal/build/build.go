// Package build identifies what is running. Two runs give the same bits only if
// they share the binary, the engine's library and the CPU's arithmetic.
package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/wire"
)

// Version is Hoverkit's release number.
const Version = "0.1.0"

// ID names the binary, the engine's library and the CPU's arithmetic, on one
// line that people can read.
func ID(driver engine.Driver) string {
	return fmt.Sprintf("hoverkit %s (%s), %s (%s), %s (%s)",
		Version, binary(), driver.Name(), driver.Library(), runtime.GOARCH, arithmetic())
}

// binary covers the build information too, since the executable is only the
// host when Hoverkit is a shared library.
var binary = sync.OnceValue(func() string {
	hash := sha256.New()
	if info, ok := debug.ReadBuildInfo(); ok {
		hash.Write([]byte(info.String()))
	}
	if path, err := os.Executable(); err == nil {
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(hash, file) // what cannot be read cannot tell builds apart
			_ = file.Close()
		}
	}
	return abbreviate(hash.Sum(nil))
})

// arithmetic samples the functions whose last bit depends on the CPU. Unlike a
// list of features, it tells apart only machines that really differ.
var arithmetic = sync.OnceValue(func() string {
	var samples []float64
	for i := 1; i <= 1000; i++ {
		x := float64(i) / 97
		samples = append(samples, math.Exp(-x), math.Log(x), math.Sin(x), math.Atan(x), math.Hypot(x, 1))
	}
	sum := sha256.Sum256(wire.AppendSlice(nil, samples))
	return abbreviate(sum[:])
})

func abbreviate(sum []byte) string { return hex.EncodeToString(sum[:6]) }
