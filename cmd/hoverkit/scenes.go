package main

import (
	"fmt"

	"github.com/hoverkit/hoverkit/scenes"
)

type scenesCommand struct {
	JSON bool `help:"Print the list as JSON."`
}

func (*scenesCommand) Help() string {
	return `Examples:

	hoverkit scenes
	hoverkit scenes --json`
}

func (c *scenesCommand) Run(a *app) error {
	if c.JSON {
		return a.printJSON(scenes.Catalogue())
	}
	out := newTable(a.stdout)
	for _, entry := range scenes.Catalogue() {
		fmt.Fprintf(out, "%s\t%s\n", entry.Name, entry.Description)
	}
	return out.Flush()
}
