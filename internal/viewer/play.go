package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// PlayDef describes a Play.
type PlayDef struct {
	Scene   *scenes.Scene
	Engine  physics.Engine
	Threads int
	Craft   string // the one to drive; empty for the first
	// Record, if set, gives the writer for each run: the first, and one for each
	// restart and reload.
	Record func() io.WriteCloser
}

// Play is a Source that runs a scene live and without end, from when a page is first
// ready. The player's craft follows its script until a control is touched.
type Play struct {
	def          PlayDef
	reloads      <-chan reload
	stopWatching context.CancelFunc

	run       *scenes.Run
	recording io.WriteCloser // may be nil
	stage     *Stage
	craft     *scenes.Body // nil in a scene without any
	tuner     tuner
	pace      pace

	started, driving, restart bool
	loadError, stepError      error
}

// NewPlay starts a scene and watches its files. Close it when done.
func NewPlay(def PlayDef) (*Play, error) {
	p := &Play{def: def}
	if def.Craft != "" { // before a recording is begun
		if err := checkCraft(def); err != nil {
			return nil, err
		}
	}
	if err := p.start(def.Scene); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	p.reloads, p.stopWatching = watch(ctx, def.Scene), stop
	return p, nil
}

func checkCraft(def PlayDef) error {
	run, err := def.Scene.Start(def.Engine, scenes.Options{Threads: 1})
	if err != nil {
		return err
	}
	defer run.Close()
	body, err := run.Body(def.Craft)
	if err == nil && body.Craft() == nil {
		return fmt.Errorf("%q is a plain body; name a craft", def.Craft)
	}
	return err
}

// Close finishes the recording, if any, and frees the world.
func (p *Play) Close() error {
	p.stopWatching()
	return finish(p.run, p.recording)
}

func finish(run *scenes.Run, recording io.Closer) (err error) {
	if run != nil {
		err = run.Close()
	}
	if recording != nil {
		err = errors.Join(err, recording.Close())
	}
	return err
}

// start replaces the run, or else leaves the old one going.
func (p *Play) start(scene *scenes.Scene) error {
	var recording io.WriteCloser
	if p.def.Record != nil {
		recording = p.def.Record()
	}
	run, err := scene.Start(p.def.Engine, scenes.Options{Threads: p.def.Threads, Record: recording})
	if err != nil {
		return errors.Join(err, finish(nil, recording))
	}
	err = finish(p.run, p.recording)
	p.run, p.recording, p.pace, p.stepError, p.craft = run, recording, pace{}, nil, nil
	p.stage, p.tuner = NewStage(run, view.NewPicture(run.Sim()), 0), tuner{}
	if crafts := run.Crafts(); len(crafts) > 0 {
		named := slices.IndexFunc(crafts, func(b *scenes.Body) bool { return b.Name() == p.def.Craft })
		p.seat(crafts[max(named, 0)])
	}
	return err
}

func (p *Play) seat(craft *scenes.Body) {
	stage := *p.stage
	stage.Player = craft.ID()
	p.stage, p.craft, p.driving, p.def.Craft = &stage, craft, false, craft.Name()
	p.tuner.choose(craft)
}

// Advance implements Source. A scene that fails is a problem on the page, and only a
// recording that cannot be written is an error.
func (p *Play) Advance(elapsed time.Duration, controls Controls) (Moment, error) {
	p.renew()
	if p.started && p.stepError == nil {
		err := p.drive(controls)
		if err == nil {
			err = p.pace.step(p.run, min(elapsed, hoverdrive.MaxFrameTime).Seconds(), math.MaxInt64)
		}
		if errors.As(err, new(*scenes.StepError)) {
			p.stepError = fmt.Errorf("%w\nPress Enter to start again", err)
		} else if err != nil {
			return Moment{}, err
		}
	}
	moment := Moment{Stage: p.stage, Fraction: p.pace.fraction, Events: p.pace.takeEvents()}
	if problem := cmp.Or(p.loadError, p.stepError); problem != nil {
		moment.Problem = problem.Error()
	}
	if p.craft != nil && !p.driving {
		moment.Status = "steer to take over"
	}
	return moment, nil
}

// renew starts a new run if one is called for. A restart keeps the tuning, and a
// saved file replaces it.
func (p *Play) renew() {
	select {
	case saved := <-p.reloads:
		if p.loadError = saved.err; saved.err == nil {
			p.loadError = p.start(saved.scene)
		}
	default:
	}
	if p.restart {
		p.restart = false
		changed := p.tuner.changed()
		if err := p.start(p.run.Scene()); err != nil {
			p.loadError = err
			return
		}
		p.tuner.restore(p.run, changed)
	}
}

func (p *Play) drive(controls Controls) error {
	if p.driving = p.driving || controls.Active; !p.driving || p.craft == nil {
		return nil
	}
	command := scenes.Command{ToggleMode: controls.ToggleMode}
	if controls.ToggleGear {
		down := !p.craft.Craft().DriveState().GearDown
		command.GearDown = &down
	}
	if controls.Respawn {
		start := p.craft.StartState()
		command.Reset = &start
	}
	if command != (scenes.Command{}) {
		if err := p.craft.Command(command); err != nil {
			return err
		}
	}
	return p.craft.SetInput(controls.Input)
}

func (p *Play) obey(o order) {
	p.started = p.started || o.Do == doReady || o.Do == doControls
	p.restart = p.restart || o.Do == doRestart
	if p.craft == nil {
		return
	}
	switch o.Do {
	case doAutomate:
		p.letGo()
	case doNext:
		p.letGo()
		crafts := p.run.Crafts()
		p.seat(crafts[(slices.Index(crafts, p.craft)+1)%len(crafts)])
	case doTune:
		p.tuner.set(o.Key, o.Value)
	case doUntune:
		p.tuner.revert()
	}
}

func (p *Play) letGo() {
	if p.driving {
		p.driving, p.stepError = false, cmp.Or(p.stepError, p.craft.Automate())
	}
}

func (p *Play) report(tabs *audience, _ *frame) error {
	if p.tuner.posted {
		return nil
	}
	p.tuner.posted = true
	return tabs.postJSON(topicTuning, "tuning", p.tuner.message())
}
