package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hoverkit/hoverkit/internal/atomicfile"
	"github.com/hoverkit/hoverkit/internal/probe"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

type probeCommand struct {
	sceneFlags
	engineFlags
	Craft     string   `placeholder:"NAME" help:"The craft or dynamic body whose hull to throw; by default the first craft."`
	Against   []string `placeholder:"BODY" help:"The bodies of the level; by default all the solid ones that have no mass."`
	Speed     string   `default:"10:150" placeholder:"LOW:HIGH" help:"The range of speeds in m/s, or one speed (${default})."`
	Sites     int      `placeholder:"N" help:"How many places to aim at; by default to suit the level, from 500 to 50,000."`
	Seed      uint64   `help:"Draws other trials."`
	Out       string   `default:"probe" placeholder:"FOLDER" help:"Where to write the scenes (${default}); made only if there are any."`
	MaxScenes uint     `default:"100" placeholder:"N" help:"The most scenes to write of each kind (${default})."`
	JSON      bool     `help:"Print the report as one JSON object."`
}

func (*probeCommand) Help() string {
	return `The exit status is 1 if it finds a tunnel or a snag, or if the hull fits nowhere.

Examples:

	hoverkit probe race
	hoverkit probe level.yaml --craft bike --against canyon --speed 10:150
	hoverkit test probe`
}

func (c *probeCommand) Run(a *app) error {
	scene, err := c.load()
	if err != nil {
		return err
	}
	plan, err := c.plan(scene)
	if err != nil {
		return err
	}
	const whole = 1000
	bar := a.newProgress(scene.Name(), whole)
	plan.Progress = func(done, total int) { bar.set(whole * int64(done) / int64(total)) }
	found, err := probe.Run(a.ctx, plan)
	bar.clear()
	if err != nil {
		return err
	}
	report := newProbeReport(plan, found)
	written := map[string]uint{}
	for i := range report.Findings {
		finding := &report.Findings[i]
		if written[finding.Kind]++; written[finding.Kind] <= c.MaxScenes {
			stem := fmt.Sprintf("%s-%03d", finding.Kind, written[finding.Kind])
			if finding.Scene, finding.Reproduces, err = c.writeScene(a, plan, stem, found.Findings[i], scene.Files()); err != nil {
				return err
			}
		}
	}
	if c.JSON {
		err = a.printJSON(report)
	} else {
		err = report.print(a.stdout)
	}
	if err == nil && !report.Passed {
		return errFailed
	}
	return err
}

func (c *probeCommand) plan(scene *scenes.Scene) (plan probe.Plan, err error) {
	plan = probe.Plan{Rate: scene.Rate(), Sites: c.Sites, Seed: c.Seed, Threads: int(c.Threads)}
	if plan.Speeds, err = parseSpeeds(c.Speed); err != nil {
		return plan, err
	}
	if plan.Engine, err = c.engine(); err != nil {
		return plan, err
	}
	run, err := scene.Start(plan.Engine, scenes.Options{Threads: 1})
	if err != nil {
		return plan, err
	}
	defer run.Close()
	plan.Iterations = run.World().Def().Iterations
	if plan.Hull, err = c.hull(run); err != nil {
		return plan, err
	}
	plan.Level, err = c.level(run)
	return plan, err
}

func parseSpeeds(text string) (speeds [2]float64, err error) {
	low, high, isRange := strings.Cut(text, ":")
	if !isRange {
		high = low
	}
	for i, speed := range []string{low, high} {
		if speeds[i], err = strconv.ParseFloat(speed, 64); err != nil {
			return speeds, fmt.Errorf("--speed is %q; give metres a second, as 10:150 or 80", text)
		}
	}
	return speeds, nil
}

func probeBody(run *scenes.Run, body *scenes.Body) probe.Body {
	def, _ := run.World().BodyDef(body.ID()) // nothing has been removed yet
	return probe.Body{Name: body.Name(), Def: def}
}

func (c *probeCommand) hull(run *scenes.Run) (probe.Body, error) {
	name := c.Craft
	if crafts := run.Crafts(); name == "" && len(crafts) == 0 {
		return probe.Body{}, fmt.Errorf("%s has no craft; name a body with mass in --craft", c.Scene)
	} else if name == "" {
		name = crafts[0].Name()
	}
	body, err := run.Body(name)
	if err != nil {
		return probe.Body{}, fmt.Errorf("--craft: %w", err)
	}
	return probeBody(run, body), nil
}

// level takes the name of a repeated body for all its copies.
func (c *probeCommand) level(run *scenes.Run) (level []probe.Body, err error) {
	matched := map[string]bool{}
	for _, each := range run.Bodies() {
		body := probeBody(run, each)
		wanted := len(c.Against) == 0 && body.Def.Motion != physics.MotionDynamic && !body.Def.Sensor && !body.Def.Liquid
		for _, name := range c.Against {
			suffix, isCopy := strings.CutPrefix(body.Name, name+"-")
			if _, missing := run.Body(name); body.Name == name || missing != nil && isCopy && strings.Trim(suffix, "0123456789") == "" {
				wanted, matched[name] = true, true
			}
		}
		if wanted {
			level = append(level, body)
		}
	}
	if i := slices.IndexFunc(c.Against, func(name string) bool { return !matched[name] }); i >= 0 {
		_, err := run.Body(c.Against[i])
		return nil, fmt.Errorf("--against: %w", err)
	}
	return level, nil
}

// writeScene also runs the scene, since cutting it out of the level rounds a little.
func (c *probeCommand) writeScene(a *app, plan probe.Plan, stem string, finding probe.Finding, inputs []string) (path string, reproduces bool, err error) {
	files, err := plan.Scene(stem, finding)
	if err != nil {
		return "", false, err
	}
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return "", false, err
	}
	for _, file := range files {
		path = filepath.Join(c.Out, file.Name)
		if err := checkOutputs(inputs, path); err != nil {
			return "", false, err
		}
		if err := atomicfile.Write(path, file.Data); err != nil {
			return "", false, err
		}
	}
	scene, err := scenes.Load(path)
	if err != nil {
		return "", false, err
	}
	result, err := scene.Run(a.ctx, plan.Engine, scenes.Options{Threads: 1})
	return path, err == nil && !result.Passed, err
}
