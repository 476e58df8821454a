package main

import (
	"fmt"

	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

// overrideFlags change a scene without editing it.
type overrideFlags struct {
	Set []string `sep:"none" placeholder:"PATH=VALUE" help:"Override a value, such as crafts.bike.drive.damping=6 or gravity.y=-1.62. May be repeated."`
}

// sceneFlags are for every command that takes one scene.
type sceneFlags struct {
	Scene string `arg:"" help:"A scene file, or the name of a built-in scene."`
	overrideFlags
}

func (f *sceneFlags) load() (*scenes.Scene, error) { return scenes.Load(f.Scene, f.Set...) }

// engineFlags are for every command that runs on one engine.
type engineFlags struct {
	Engine  string      `default:"bullet" help:"The physics engine: ${engines}."`
	Threads threadCount `placeholder:"N" help:"How many cores to use; by default all. It never changes a result."`
}

func (f *engineFlags) engine() (physics.Engine, error) { return findEngine(f.Engine) }

type threadCount int

const maxThreads = 1024

// Validate is called by the parser.
func (n threadCount) Validate() error {
	if n < 0 || n > maxThreads {
		return fmt.Errorf("%d is past the limit; give 1 to %d", n, maxThreads)
	}
	return nil
}
