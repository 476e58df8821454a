package main

// #include "binding.h"
import "C"

import (
	"errors"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/physics"
	"github.com/hoverkit/hoverkit/scenes"
)

type scene struct{ *scenes.Scene }

func (*scene) kind() string { return "scene" }
func (*scene) close()       {}

//export hoverkit_scene_load
func hoverkit_scene_load(path *C.char, overrides **C.char, count C.size_t, out *C.hoverkit_scene) C.hoverkit_status {
	return create(out, func() (*scene, error) {
		loaded, err := scenes.Load(goString(path, "path"), goStrings(overrides, count, "overrides")...)
		return &scene{loaded}, err
	})
}

//export hoverkit_scene_parse
func hoverkit_scene_parse(path, text *C.char, overrides **C.char, count C.size_t, out *C.hoverkit_scene) C.hoverkit_status {
	return create(out, func() (*scene, error) {
		parsed, err := scenes.Parse(goString(path, "path"), []byte(goString(text, "text")), goStrings(overrides, count, "overrides")...)
		return &scene{parsed}, err
	})
}

//export hoverkit_scene_destroy
func hoverkit_scene_destroy(h C.hoverkit_scene) C.hoverkit_status { return destroy[*scene](h.id) }

//export hoverkit_scene_start
func hoverkit_scene_start(h C.hoverkit_scene, pointer *C.hoverkit_world_def, out *C.hoverkit_world) C.hoverkit_status {
	return create(out, func() (*world, error) {
		def := readOptional(pointer, "def", defaultWorldDef())
		engine, err := findEngine(C.GoString(def.engine))
		if err != nil {
			return nil, err
		}
		run, err := immutable[*scene](h.id).Start(engine, scenes.Options{Threads: int(def.threads)})
		if err != nil {
			return nil, err
		}
		return &world{World: run.World(), sim: run.Sim(), run: run}, nil
	})
}

// named is nil unless the craft is one of a scene's.
func (w *world) named(craft *hoverdrive.Craft) *scenes.Body {
	if w.run == nil {
		return nil
	}
	if body, err := w.run.Body(w.run.NameOf(craft.Body())); err == nil && body.Craft() == craft {
		return body
	}
	return nil
}

func onRun(h C.hoverkit_world, work func(*world) error) status {
	return on(h.id, func(w *world) error {
		if w.run == nil {
			return errors.New("this world was not started by a scene")
		}
		return work(w)
	})
}

//export hoverkit_run_finish
func hoverkit_run_finish(h C.hoverkit_world) C.hoverkit_status {
	return onRun(h, func(w *world) (err error) {
		for !w.run.Done() && err == nil {
			err = w.step()
		}
		return err
	})
}

//export hoverkit_run_get_result
func hoverkit_run_get_result(h C.hoverkit_world, out *C.hoverkit_result) C.hoverkit_status {
	return onRun(h, func(w *world) error {
		result := w.run.Result()
		recordAt(out, "result").set(0, C.hoverkit_result{
			done: C.bool(w.run.Done()), passed: C.bool(result.Passed),
			expectations: C.size_t(len(result.Expect)), failures: C.size_t(len(result.Failures())),
		})
		return nil
	})
}

func (l *loans) outcome(o *scenes.Outcome) C.hoverkit_outcome {
	return C.hoverkit_outcome{
		passed: C.bool(o.Passed), unfinished: C.bool(o.Unfinished), line: C.int32_t(o.Line),
		file: l.text(o.File), label: l.text(o.Label), message: l.text(o.Message),
		measured: C.double(o.Measured), time: C.double(o.Time),
		min: C.double(o.Min), max: C.double(o.Max), margin: C.double(o.Margin),
	}
}

//export hoverkit_run_get_outcomes
func hoverkit_run_get_outcomes(h C.hoverkit_world, out *C.hoverkit_outcome, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return onRun(h, func(w *world) error {
		w.outcomes.free()
		return putRecords(into(out, capacity, count), w.run.Result().Expect, w.outcomes.outcome)
	})
}

//export hoverkit_run_find_body
func hoverkit_run_find_body(h C.hoverkit_world, name *C.char, out *C.hoverkit_body) C.hoverkit_status {
	return onRun(h, func(w *world) error {
		body, err := w.run.Body(goString(name, "name"))
		if err == nil {
			*need(out, "body") = cBody(body.ID())
		}
		return err
	})
}

//export hoverkit_run_get_name
func hoverkit_run_get_name(h C.hoverkit_world, body C.hoverkit_body, out **C.char) C.hoverkit_status {
	return onRun(h, func(w *world) error {
		name := w.run.NameOf(goBody(body))
		if name == "" && !w.HasBody(goBody(body)) {
			return physics.ErrStale
		}
		*need(out, "name") = w.names.text(name)
		return nil
	})
}

//export hoverkit_run_get_channel
func hoverkit_run_get_channel(h C.hoverkit_world, name *C.char, value *C.double) C.hoverkit_status {
	return onRun(h, func(w *world) error {
		channel, err := w.run.Channel(goString(name, "channel"))
		if err == nil {
			*need(value, "value") = C.double(channel.Value())
		}
		return err
	})
}
