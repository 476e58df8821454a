package main

import "github.com/hoverkit/hoverkit/scenes"

type schemaCommand struct{}

func (*schemaCommand) Help() string {
	return `Editors use it to complete and check keys. Example:

	hoverkit schema > ` + schemaFile
}

func (*schemaCommand) Run(a *app) error {
	_, err := a.stdout.Write(scenes.Schema())
	return err
}
