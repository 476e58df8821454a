package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/hoverkit/hoverkit/internal/viewer"
)

type playCommand struct {
	sceneFlags
	engineFlags
	pageFlags
	Craft  string `placeholder:"NAME" help:"The craft to drive; by default the first."`
	Record string `placeholder:"FILE" help:"Write a recording, for replay and view. Each restart or reload goes to a new, numbered file."`
}

func (*playCommand) Help() string {
	return `Press H on the page for the controls. Saving the scene's file reloads it. Examples:

	hoverkit play race
	hoverkit play race --craft ember --record lap.hkr
	hoverkit play bike.yaml --set crafts.bike.drive.max_speed=80`
}

func (c *playCommand) Run(a *app) error {
	engine, err := c.engine()
	if err != nil {
		return err
	}
	scene, err := c.load()
	if err != nil {
		return err
	}
	if err := checkOutputs(scene.Files(), c.Record); err != nil {
		return err
	}
	server, err := c.listen()
	if err != nil {
		return err
	}
	defer server.Close()
	play, err := viewer.NewPlay(viewer.PlayDef{
		Scene: scene, Engine: engine, Threads: int(c.Threads), Craft: c.Craft, Record: a.takes(c.Record),
	})
	if err != nil {
		return err
	}
	return cmp.Or(a.showPage(server, c.pageFlags, play), play.Close())
}

// takes gives a file for each run: the named one, and then NAME-2 and so on, skipping
// those that exist. It is nil without a name.
func (a *app) takes(first string) func() io.WriteCloser {
	if first == "" {
		return nil
	}
	extension, take := filepath.Ext(first), 0
	return func() io.WriteCloser {
		if take++; take == 1 {
			return &recordingFile{path: first}
		}
		for ; ; take++ {
			path := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, extension), take, extension)
			if _, err := os.Lstat(path); err != nil {
				fmt.Fprintf(a.stderr, "hoverkit: recording the new run to %s\n", path)
				return &recordingFile{path: path}
			}
		}
	}
}
