package scenes

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/build"
	"github.com/hoverkit/hoverkit/internal/engine"
	"github.com/hoverkit/hoverkit/internal/wire"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/parts"
)

// A recording is its magic and then parts of these kinds. docs/cli.md has the format.
const (
	recordingMagic   = "HOVERKIT RECORDING\n"
	recordingVersion = 1

	partHeader = 'H'
	partScene  = 'S'
	partTicks  = 'T'
	partEnd    = 'E'
)

type recordingHeader struct {
	Version int    `json:"version"`
	Engine  string `json:"engine"`
	Build   string `json:"build"`
}

func buildID(on physics.Engine) string { return build.ID(engine.Driver(on)) }

// recorder writes a run's recording. A nil recorder does nothing.
type recorder struct {
	out     io.Writer
	period  int               // substeps in a part
	hashes  []uint64          // of the ticks not yet written
	actions []json.RawMessage // likewise
	err     error             // the first; nothing is written after a gap
}

func (r *Run) newRecorder(out io.Writer) (*recorder, error) {
	on := r.World().Engine()
	header, err := json.Marshal(recordingHeader{recordingVersion, on.Name(), buildID(on)})
	if err != nil {
		return nil, err
	}
	bundle := r.scene.Bundle()
	if len(bundle) > parts.MaxBytes {
		return nil, fmt.Errorf("the scene and its assets are past the limit of %d MiB for a recording", parts.MaxBytes>>20)
	}
	rec := &recorder{out: out, period: max(int(r.plan.Rate/4), 1), hashes: []uint64{r.sim.Hash()}}
	return rec, rec.write(parts.Append(parts.Append([]byte(recordingMagic), partHeader, header), partScene, bundle))
}

func (rec *recorder) write(data []byte) error {
	if rec.err == nil {
		if _, err := rec.out.Write(data); err != nil {
			rec.err = fmt.Errorf("writing the recording: %w", err)
		}
	}
	return rec.err
}

// note encodes an action at once, since its caller may go on to change what it points to.
func (rec *recorder) note(a *action) error {
	if rec == nil {
		return nil
	}
	text, err := json.Marshal(a)
	if err != nil {
		return fmt.Errorf("craft %q: a number is not finite: %w", a.Craft, err)
	}
	rec.actions = append(rec.actions, text)
	return nil
}

func (rec *recorder) stepped(sim *hoverdrive.Sim) error {
	if rec == nil {
		return nil
	}
	if rec.hashes = append(rec.hashes, sim.Hash()); len(rec.hashes) < rec.period {
		return nil
	}
	return rec.flush()
}

func (rec *recorder) flush() error {
	payload := wire.AppendSlice(nil, rec.hashes)
	for _, text := range rec.actions {
		payload = wire.AppendString(payload, string(text))
	}
	rec.hashes, rec.actions = rec.hashes[:0], rec.actions[:0]
	return rec.write(parts.Append(nil, partTicks, payload))
}

func (rec *recorder) close() error {
	if rec == nil {
		return nil
	}
	if err := rec.flush(); err != nil {
		return err
	}
	return rec.write(parts.Append(nil, partEnd, nil))
}
