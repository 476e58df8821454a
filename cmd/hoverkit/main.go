// Command hoverkit runs, tests and shows scene files. See docs/cli.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/hoverkit/hoverkit/internal/build"
)

// commands has a line for each command. A command is a struct of flags in a file
// of its own, with the methods Run(*app) error and Help() string.
type commands struct {
	Run     runCommand     `cmd:"" help:"Simulate a scene, print a summary and check its expectations."`
	Test    testCommand    `cmd:"" help:"Run every scene under some paths, in parallel."`
	Probe   probeCommand   `cmd:"" help:"Throw and slide a hull at every part of a level, to find tunnels and snags."`
	Sweep   sweepCommand   `cmd:"" help:"Run a scene over a grid or a sample of values, into a CSV file."`
	Merge   mergeCommand   `cmd:"" help:"Join the shards of a sweep into one file."`
	Tune    tuneCommand    `cmd:"" help:"Search for the values that meet a scene's expectations best."`
	Replay  replayCommand  `cmd:"" help:"Run a recording again and verify it."`
	Play    playCommand    `cmd:"" help:"Fly a scene in the browser, and tune it live."`
	View    viewCommand    `cmd:"" help:"Watch a scene or a recording in the browser, with a timeline."`
	Serve   serveCommand   `cmd:"" help:"Host a scene for players on a network."`
	Join    joinCommand    `cmd:"" help:"Play on a server, in the browser or headless."`
	Inspect inspectCommand `cmd:"" help:"Describe a mesh, heightmap or track file."`
	Scenes  scenesCommand  `cmd:"" help:"List the built-in scenes."`
	New     newCommand     `cmd:"" help:"Write a commented starter scene."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of scene files."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Rigid-body physics with a hover and flight drive, run from scene files.

Try "hoverkit run race", or "hoverkit new mine" and "hoverkit run mine.yaml".

The exit status is 0 for success, 1 if an expectation or check failed, and 2 for bad input or usage.`

// app is what a command may use of the outside world.
type app struct {
	ctx    context.Context // done after Ctrl-C
	stdout io.Writer       // for results
	stderr io.Writer       // for progress and messages
}

// exitStatus is an error that has been reported already. Any other error that a
// command returns is printed, and means bad input.
type exitStatus int

const (
	errFailed      exitStatus = 1
	errBadInput    exitStatus = 2
	errInterrupted exitStatus = 130 // as shells report Ctrl-C
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit((&app{ctx, os.Stdout, os.Stderr}).main(os.Args[1:]))
}

// main runs a command line and gives its exit status.
func (a *app) main(args []string) int {
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("hoverkit"), kong.Description(description), kong.Writers(a.stdout, a.stderr),
		kong.Vars{"version": "hoverkit " + build.Version, "engines": engineNames()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 120}),
		kong.Exit(func(int) { answered = true }))
	if len(args) == 0 {
		parser.Stdout = a.stderr
		_, _ = parser.Parse([]string{"--help"})
		return int(errBadInput)
	}
	if args[0] == "help" {
		args = append(args[1:], "--help")
	}
	command, err := parser.Parse(args)
	switch {
	case answered:
		return 0
	case err != nil:
		err = fmt.Errorf("%w; see hoverkit --help", err)
	default:
		err = command.Run(a)
	}
	return a.status(err)
}

func (a *app) status(err error) int {
	status := errBadInput
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status):
	case errors.Is(err, context.Canceled):
		status = errInterrupted
		fmt.Fprintln(a.stderr, "hoverkit: interrupted")
	default:
		a.printError(err)
	}
	return int(status)
}
