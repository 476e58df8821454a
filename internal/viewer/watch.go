package viewer

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hoverkit/hoverkit/scenes"
)

const (
	watchInterval = 150 * time.Millisecond
	// retryPolls is how often a broken scene is tried again unasked, since what it
	// lacks may be a file that the old scene never read.
	retryPolls = 12
)

// reload is a scene as it was just saved, or what is wrong with it.
type reload struct {
	scene *scenes.Scene
	err   error
}

// watch loads a scene again whenever one of its files changes, until ctx ends. It
// polls, which sees an editor that saves by renaming on any file system.
func watch(ctx context.Context, scene *scenes.Scene) <-chan reload {
	reloads := make(chan reload)
	loaded := stamp(scene.Files())
	go func() {
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for polls, seen, broken := 0, loaded, false; ctx.Err() == nil; polls++ {
			<-ticker.C
			before := seen
			seen = stamp(scene.Files())
			if seen != before || seen == loaded && (!broken || polls%retryPolls != 0) {
				continue // it is still being written, or nothing is new
			}
			next, err := scenes.Load(scene.Name(), scene.Overrides()...)
			if loaded, broken = seen, err != nil; !broken {
				if !slices.Equal(next.Files(), scene.Files()) {
					loaded = stamp(next.Files())
				}
				scene = next
			}
			select {
			case reloads <- reload{next, err}:
			case <-ctx.Done():
			}
		}
	}()
	return reloads
}

func stamp(paths []string) string {
	var all strings.Builder
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&all, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return all.String()
}
