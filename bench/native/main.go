//go:build linux

// Command native times the fleet through libhoverkit beside the same fleet in Go. A frame
// sets every input, steps once and reads every pose. The two take turns, so that the
// machine's load falls on both, and must have the same hash after each turn.
package main

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"

	"github.com/hoverkit/hoverkit/bench/internal/meter"
	"github.com/hoverkit/hoverkit/bench/internal/workload"
)

func main() {
	crafts := flag.Int("crafts", 1000, "the size of the fleet")
	rounds := flag.Int("rounds", 200, "turns that each side takes")
	frames := flag.Int("frames", 10, "frames in a turn")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 || min(*crafts, *rounds, *frames) < 1 {
		log.Fatal("usage: native [flags] FLEET-PROGRAM, with positive numbers; make bench-native does it all")
	}
	if err := compare(flag.Arg(0), workload.Fleet(*crafts), *rounds, *frames); err != nil {
		log.Fatal(err)
	}
}

func compare(program string, scene *workload.Scene, rounds, frames int) error {
	inGo, err := newFleet(scene)
	if err != nil {
		return err
	}
	defer inGo.sim.World().Close()
	inC, err := startProgram(program, scene)
	if err != nil {
		return err
	}
	defer inC.close()

	var goTimes, cTimes, ratios []float64
	for round := range rounds {
		start := meter.CPUTime()
		goErr := inGo.run(frames)
		goTime := (meter.CPUTime() - start).Seconds()
		cTime, hash, cErr := inC.run(frames)
		if err := errors.Join(goErr, cErr); err != nil {
			return err
		}
		if hash != inGo.sim.Hash() {
			return fmt.Errorf("the two fleets differ after %d frames", (round+1)*frames)
		}
		goTimes, cTimes, ratios = append(goTimes, goTime), append(cTimes, cTime), append(ratios, cTime/goTime)
	}
	microseconds := 1e6 / float64(frames)
	fmt.Printf("%d crafts, CPU time a frame: Go %.1f µs, C %.1f µs; the same hash throughout\n", len(scene.Boxes),
		meter.Quantile(goTimes, 0.5)*microseconds, meter.Quantile(cTimes, 0.5)*microseconds)
	fmt.Printf("C over Go: median %.3f, quartiles %.3f and %.3f, of %d turns\n",
		meter.Quantile(ratios, 0.5), meter.Quantile(ratios, 0.25), meter.Quantile(ratios, 0.75), rounds)
	return nil
}

// program is a running fleet/fleet.c.
type program struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  io.Reader
}

func startProgram(path string, scene *workload.Scene) (*program, error) {
	command := exec.Command(path)
	command.Stderr = os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, command.Start()); err != nil {
		return nil, err
	}
	sticks := slices.Repeat([][2]float64{{workload.Throttle, workload.Turn}}, len(scene.Boxes))
	return &program{command, input, output}, errors.Join(
		send(input, scene.Terrain.Vertices), send(input, scene.Terrain.Triangles),
		send(input, startStates(scene)), send(input, sticks))
}

func send[T any](to io.Writer, items []T) error {
	return errors.Join(binary.Write(to, binary.NativeEndian, uint64(len(items))), binary.Write(to, binary.NativeEndian, items))
}

func (p *program) run(frames int) (seconds float64, hash uint64, err error) {
	if err = binary.Write(p.input, binary.NativeEndian, uint64(frames)); err == nil {
		_, err = fmt.Fscanln(p.output, &seconds, &hash)
	}
	return seconds, hash, err
}

func (p *program) close() {
	_ = p.input.Close()
	_ = p.command.Wait() // it has printed any error of its own
}
