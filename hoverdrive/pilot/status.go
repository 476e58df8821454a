package pilot

import (
	"errors"
	"fmt"
	"math"

	"github.com/hoverkit/hoverkit/internal/wire"
)

// Status is how an autopilot is getting on, as of the start of the last substep.
// Laps and progress count from where its craft was when it took over.
type Status struct {
	Laps     int
	LapTime  float64 // of the last lap, s; 0 before there is one
	BestLap  float64 // s; 0 before there is one
	Progress float64 // m along the line, over all laps
	OffLine  float64 // m from the line; a hovering craft's height does not count
}

// timing is a lap counter and its clock.
type timing struct {
	Laps                int64
	Running, Last, Best float64 // s
}

// finishLap ends a lap that was completed so many seconds ago.
func (t *timing) finishLap(ago float64) {
	t.Laps++
	t.Last, t.Running = t.Running-ago, ago
	if t.Laps == 1 || t.Last < t.Best {
		t.Best = t.Last
	}
}

func (t *timing) status(progress, offLine float64) Status {
	return Status{Laps: int(t.Laps), LapTime: t.Last, BestLap: t.Best, Progress: progress, OffLine: offLine}
}

// stateVersion is the first byte of an autopilot's saved state.
const stateVersion uint8 = 1

func appendState[T any](data []byte, state *T) []byte {
	return wire.Append(append(data, stateVersion), state)
}

// restoreState changes nothing unless the data is one whole state that is sound.
func restoreState[T any](data []byte, into *T, sound func(*T) bool) error {
	reader := wire.NewReader(data)
	version, state := wire.Read[uint8](reader), wire.Read[T](reader)
	if err := reader.Err(); err != nil {
		return fmt.Errorf("restore autopilot: %w", err)
	}
	if version != stateVersion || reader.Len() != 0 || !sound(&state) {
		return errors.New("restore autopilot: the state is damaged, or is of another autopilot or version")
	}
	*into = state
	return nil
}

func finite(values ...float64) bool {
	for _, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return false
		}
	}
	return true
}
