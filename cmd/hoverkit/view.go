package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hoverkit/hoverkit/internal/plural"
	"github.com/hoverkit/hoverkit/internal/viewer"
	"github.com/hoverkit/hoverkit/scenes"
)

type viewCommand struct {
	File string `arg:"" name:"scene-or-recording" help:"A scene file, the name of a built-in scene, or a recording."`
	overrideFlags
	Engine  string      `help:"The physics engine: ${engines}. By default a recording's own, or bullet."`
	Threads threadCount `placeholder:"N" help:"How many cores to use; by default all. It never changes a result."`
	pageFlags
}

func (*viewCommand) Help() string {
	return `Failed expectations and events are marks on the timeline. Examples:

	hoverkit view carrier
	hoverkit view bike.yaml --set crafts.bike.drive.damping=2
	hoverkit view crash.hkr`
}

func (c *viewCommand) Run(a *app) error {
	def, ticks, err := c.open(a)
	if err != nil {
		return err
	}
	server, err := c.listen()
	if err != nil {
		return err
	}
	defer server.Close()
	bar := a.newProgress(c.File, ticks)
	def.Threads, def.Progress = int(c.Threads), bar.set
	playback, err := viewer.NewPlayback(a.ctx, def)
	bar.clear()
	if err != nil {
		return err
	}
	return cmp.Or(a.showPage(server, c.pageFlags, playback), playback.Close())
}

// open tells a recording from a scene by its content.
func (c *viewCommand) open(a *app) (def viewer.PlaybackDef, ticks int64, err error) {
	isScene := true
	if info, missing := os.Stat(c.File); missing == nil && info.Mode().IsRegular() {
		def.Recording, err = readRecording(c.File)
		isScene = errors.Is(err, scenes.ErrNotRecording) && filepath.Ext(c.File) != ".hkr"
	}
	if isScene {
		if def.Scene, err = scenes.Load(c.File, c.Set...); err != nil {
			return def, 0, err
		}
		def.Engine, err = findEngine(cmp.Or(c.Engine, "bullet"))
		return def, def.Scene.Ticks(), err
	}
	if err != nil {
		return def, 0, err
	}
	if len(c.Set) > 0 {
		return def, 0, errors.New("--set cannot change a recording; view its scene instead")
	}
	if def.Engine, err = findEngine(cmp.Or(c.Engine, def.Recording.Engine())); err != nil {
		return def, 0, err
	}
	if !def.Recording.Whole() {
		fmt.Fprintf(a.stderr, "hoverkit: %s is cut short; playing its first %s\n", c.File, plural.Of(def.Recording.Ticks(), "substep"))
	}
	if !def.Recording.SameBuild(def.Engine) {
		fmt.Fprintf(a.stderr, "hoverkit: %s is from another build; the timeline marks where it departs, if it does\n", c.File)
	}
	return def, def.Recording.Ticks(), nil
}
