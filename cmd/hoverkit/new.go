package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/scenes"
)

//go:embed starter.yaml
var starter []byte

// schemaFile is the name by which the starter refers to the schema.
const schemaFile = "hoverkit.schema.json"

type newCommand struct {
	Name string `arg:"" help:"The file to write; .yaml is added if it is missing."`
}

func (*newCommand) Help() string {
	return `It also writes ` + schemaFile + ` beside the scene, for editors, unless it is there. Examples:

	hoverkit new bike
	hoverkit new tests/landing.yaml`
}

func (c *newCommand) Run(a *app) error {
	path := c.Name
	if !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(path))) {
		path += ".yaml"
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; choose another name, or remove it first", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(path, starter); err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, path)
	fmt.Fprintln(a.stderr, "Try it with: hoverkit run", path)
	schema := filepath.Join(filepath.Dir(path), schemaFile)
	if _, err := os.Lstat(schema); err == nil {
		return nil
	}
	return atomicfile.Write(schema, scenes.Schema())
}
