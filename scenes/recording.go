package scenes

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sort"

	"github.com/hoverkit/hoverkit/internal/wire"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes/internal/parts"
)

// ErrNotRecording is the error of [ReadRecording] for any other kind of file.
var ErrNotRecording = errors.New("this is not a Hoverkit recording; run --record writes one")

// Recording is a scene with its assets, all that was done to one run of it, and the
// hash of each tick. It is immutable, so goroutines may share it.
type Recording struct {
	header  recordingHeader
	scene   *Scene
	hashes  []uint64 // by tick, from the start
	actions []action // in order
	whole   bool
}

// ReadRecording reads what [Options].Record received. One that is cut short gives
// all its whole parts. It never touches the disk.
func ReadRecording(from io.Reader) (*Recording, error) {
	in := bufio.NewReader(from)
	if magic, err := in.Peek(len(recordingMagic)); string(magic) != recordingMagic {
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		return nil, ErrNotRecording
	}
	_, _ = in.Discard(len(recordingMagic)) // they are in the buffer
	rec := &Recording{}
	for !rec.whole {
		kind, payload, err := parts.Read(in)
		if errors.Is(err, io.EOF) || errors.Is(err, parts.ErrCut) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("reading the recording after tick %d: %w", rec.Ticks(), err)
		}
		if err := rec.add(kind, payload); err != nil {
			return nil, err
		}
	}
	if rec.scene == nil || rec.header.Version == 0 {
		return nil, errors.New("the recording is cut short before the end of its scene, so nothing can be played")
	}
	return rec, nil
}

// add skips kinds of part that it does not know, which a later release may add.
func (rec *Recording) add(kind byte, payload []byte) (err error) {
	switch kind {
	case partHeader:
		if err = json.Unmarshal(payload, &rec.header); err == nil && rec.header.Version > recordingVersion {
			err = fmt.Errorf("the recording has version %d, and this Hoverkit reads %d; upgrade it", rec.header.Version, recordingVersion)
		}
	case partScene:
		rec.scene, err = OpenBundle(payload)
	case partTicks:
		r := wire.NewReader(payload)
		rec.hashes = append(rec.hashes, wire.ReadSlice[uint64](r)...)
		for r.Len() > 0 {
			var a action
			r.Fail(json.Unmarshal(wire.ReadSlice[byte](r), &a))
			rec.actions = append(rec.actions, a)
		}
		if r.Err() != nil {
			err = fmt.Errorf("the recording is damaged near tick %d: %w", rec.Ticks(), r.Err())
		}
	case partEnd:
		rec.whole = true
	}
	return err
}

// Scene is the one that was run, with its overrides.
func (rec *Recording) Scene() *Scene { return rec.scene }

// Engine is the name of the one that it ran on.
func (rec *Recording) Engine() string { return rec.header.Engine }

// Build describes the binary, the engine's library and the CPU that made it.
func (rec *Recording) Build() string { return rec.header.Build }

// SameBuild reports whether a replay here on that engine must give the same bits.
func (rec *Recording) SameBuild(engine physics.Engine) bool {
	return rec.header.Build == buildID(engine)
}

// Ticks is the number of substeps that it holds.
func (rec *Recording) Ticks() int64 { return int64(max(len(rec.hashes)-1, 0)) }

// Whole reports whether the run was closed, and nothing has been cut off since.
func (rec *Recording) Whole() bool { return rec.whole }

// Start is [Scene.Start] for a run that repeats the recording as it is stepped, and
// is done at its end. [Run.Divergence] says whether it has matched.
func (rec *Recording) Start(engine physics.Engine, options Options) (*Run, error) {
	run, err := rec.scene.Start(engine, options)
	if err != nil {
		return nil, err
	}
	run.player = &player{recording: rec}
	run.player.after(run)
	return run, nil
}

// Run is [Scene.Run] for the recording. It plays to the end even if it departs from
// the recording, and then gives a [*Divergence] with the result.
func (rec *Recording) Run(ctx context.Context, engine physics.Engine, options Options) (*Result, error) {
	run, err := rec.Start(engine, options)
	if err != nil {
		return nil, err
	}
	return run.finish(ctx)
}

// Divergence is a [*Divergence] with the first tick at which the run differed from
// the recording that it plays, or nil.
func (r *Run) Divergence() error {
	if r.player == nil || r.player.divergence == nil {
		return nil
	}
	return r.player.divergence
}

// player feeds a recording to a run. A nil player does nothing.
type player struct {
	recording  *Recording
	divergence *Divergence
}

func (p *player) before(r *Run) {
	if p == nil {
		return
	}
	actions, tick := p.recording.actions, r.Tick()
	due := sort.Search(len(actions), func(i int) bool { return actions[i].Tick >= tick })
	for ; due < len(actions) && actions[due].Tick == tick; due++ {
		_ = r.act(actions[due]) // what is refused now was refused then, or else the hashes will tell
	}
}

func (p *player) after(r *Run) {
	if p == nil || p.divergence != nil {
		return
	}
	if tick, hashes := r.Tick(), p.recording.hashes; tick < int64(len(hashes)) && hashes[tick] != r.sim.Hash() {
		p.divergence = &Divergence{Between: "the replay departs from the recording", Tick: tick}
	}
}
