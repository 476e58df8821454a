package viewer

import (
	"context"
	"slices"
	"time"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/hoverdrive/view"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

const minSpeed, maxSpeed = 1.0 / 64, 16

// PlaybackDef describes a Playback.
type PlaybackDef struct {
	Scene     *scenes.Scene
	Recording *scenes.Recording // played in place of Scene, if set
	Engine    physics.Engine
	Threads   int
	Progress  func(tick int64) // of the first pass; may be nil
}

// Playback is a Source that plays a scene or a recording, with a timeline. It
// simulates the whole once, for the marks and for checkpoints to scrub between.
type Playback struct {
	reels        chan nextReel
	stopWatching context.CancelFunc

	reel      *reel
	stage     *Stage
	bodies    []*scenes.Body // on that stage
	pace      pace
	transport transport
	target    int64 // the tick to seek, or -1
	loadError error

	started, posted bool
}

type transport struct {
	Paused bool    `json:"paused"`
	Speed  float64 `json:"speed"`
	Seeks  int     `json:"seeks"` // the page must not blend across a change in it
}

type nextReel struct {
	reel *reel
	err  error
}

// NewPlayback makes the first pass, which ctx can cut short, and then watches a
// scene's files. Close it when done.
func NewPlayback(ctx context.Context, def PlaybackDef) (*Playback, error) {
	ctx, stop := context.WithCancel(ctx)
	p := &Playback{reels: make(chan nextReel), stopWatching: stop, transport: transport{Speed: 1}, target: -1}
	var reloads <-chan reload
	if def.Recording == nil {
		reloads = watch(ctx, def.Scene)
	}
	first, err := def.newReel(ctx)
	if err != nil {
		stop()
		return nil, err
	}
	p.mount(first)
	go p.reshoot(ctx, def, reloads)
	return p, nil
}

func (def PlaybackDef) newReel(ctx context.Context) (*reel, error) {
	var film interface {
		Start(physics.Engine, scenes.Options) (*scenes.Run, error)
		Ticks() int64
	} = def.Scene
	if def.Recording != nil {
		film = def.Recording
	}
	if def.Progress == nil {
		def.Progress = func(int64) {}
	}
	run, err := film.Start(def.Engine, scenes.Options{Threads: def.Threads})
	if err != nil {
		return nil, err
	}
	return newReel(ctx, run, film.Ticks(), def.Progress)
}

// reshoot makes a reel of each saved scene, while the old one plays on.
func (p *Playback) reshoot(ctx context.Context, def PlaybackDef, reloads <-chan reload) {
	def.Progress = nil
	for {
		var next nextReel
		select {
		case <-ctx.Done():
			return
		case saved := <-reloads:
			if def.Scene, next.err = saved.scene, saved.err; next.err == nil {
				next.reel, next.err = def.newReel(ctx)
			}
		}
		select {
		case p.reels <- next:
		case <-ctx.Done():
			if next.reel != nil {
				_ = next.reel.run.Close()
			}
		}
	}
}

// Close frees the world.
func (p *Playback) Close() error {
	p.stopWatching()
	return p.reel.run.Close()
}

func (p *Playback) mount(r *reel) {
	p.reel, p.posted = r, false
	p.stage, p.bodies = NewStage(r.run, view.NewPicture(r.run.Sim()), 0), r.run.Bodies()
}

// Advance implements Source. It takes no controls.
func (p *Playback) Advance(elapsed time.Duration, _ Controls) (Moment, error) {
	select {
	case next := <-p.reels:
		if p.loadError = next.err; next.err == nil {
			tick := p.reel.run.Tick() // the same moment of the new scene
			_ = p.reel.run.Close()
			p.mount(next.reel)
			p.aimAt(float64(tick))
		}
	default:
	}
	if err := p.move(elapsed); err != nil {
		return Moment{}, err
	}
	if bodies := p.reel.run.Bodies(); !slices.Equal(bodies, p.bodies) { // a recording can spawn crafts
		p.stage, p.bodies = NewStage(p.reel.run, p.stage.Picture, 0), bodies
	}
	moment := Moment{Stage: p.stage, Fraction: p.pace.fraction, Events: p.pace.takeEvents()}
	if p.transport.Paused {
		moment.Fraction = 1
	}
	if p.loadError != nil {
		moment.Problem = p.loadError.Error()
	}
	return moment, nil
}

func (p *Playback) move(elapsed time.Duration) error {
	run, end := p.reel.run, p.reel.timeline.Ticks
	if p.target >= 0 {
		stepped := p.target == run.Tick()+1
		if err := p.reel.seek(p.target); err != nil {
			return err
		}
		if !stepped {
			p.stage.Picture.Cut()
		}
		p.target, p.pace.fraction = -1, 1
		p.transport.Seeks++
		return nil
	}
	if !p.started || p.transport.Paused {
		return nil
	}
	err := p.pace.step(run, min(elapsed, hoverdrive.MaxFrameTime).Seconds()*p.transport.Speed, end)
	p.transport.Paused = run.Tick() >= end
	return err
}

func (p *Playback) aimAt(tick float64) {
	p.target = int64(min(max(tick, 0), float64(p.reel.timeline.Ticks)))
}

func (p *Playback) obey(o order) {
	tick := p.target
	if tick < 0 {
		tick = p.reel.run.Tick()
	}
	switch o.Do {
	case doReady:
		p.started = true
	case doPause:
		p.transport.Paused, p.pace.fraction = o.Value != 0, 1
		if !p.transport.Paused && tick >= p.reel.timeline.Ticks {
			p.aimAt(0)
		}
	case doSeek:
		p.transport.Paused = true
		p.aimAt(o.Value)
	case doStep:
		p.transport.Paused = true
		p.aimAt(float64(tick) + o.Value)
	case doSpeed:
		p.transport.Speed = min(max(o.Value, minSpeed), maxSpeed)
	}
}

func (p *Playback) report(tabs *audience, f *frame) error {
	if f.Transport = &p.transport; p.posted {
		return nil
	}
	p.posted = true
	return tabs.postJSON(topicTimeline, "timeline", p.reel.timeline)
}
