package main

// #include "binding.h"
import "C"

import (
	"maps"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// settings never has its lists written to, only replaced, so a copy may outlive its lock.
type settings struct {
	hoverdrive.Settings
	names loans
}

func (*settings) kind() string { return "settings" }
func (s *settings) close()     { s.names.free() }

func goSettings(h C.hoverkit_settings) hoverdrive.Settings {
	s, e := lock[*settings](h.id)
	defer e.Unlock()
	return s.Settings
}

func goSettingsOrDefault(h C.hoverkit_settings) hoverdrive.Settings {
	if h.id == 0 {
		return hoverdrive.DefaultSettings()
	}
	return goSettings(h)
}

func putSettings(h C.hoverkit_settings, from hoverdrive.Settings) {
	s, e := lock[*settings](h.id)
	defer e.Unlock()
	s.Settings = from
}

var declarations = sync.OnceValue(func() (all []C.hoverkit_declaration) {
	var forever loans
	for _, d := range hoverdrive.Declarations() {
		declaration := C.hoverkit_declaration{
			key: forever.text(d.Key), kind: C.hoverkit_setting_kind(d.Kind), doc: forever.text(d.Doc),
			default_value: C.double(d.Default), min: C.double(d.Min), max: C.double(d.Max),
			unit: forever.text(d.Unit), unit_scale: C.double(1 / d.FromScene(1)),
		}
		declaration.choices, declaration.choice_count = forever.list(d.Choices)
		all = append(all, declaration)
	}
	return all
})

var presetNames = sync.OnceValue(func() []*C.char {
	var forever loans
	names, count := forever.list(hoverdrive.PresetNames())
	return array(names, count, "presets")
})

//export hoverkit_get_declarations
func hoverkit_get_declarations(out *C.hoverkit_declaration, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return guard(func() error {
		return putRecords(into(out, capacity, count), declarations(), func(d *C.hoverkit_declaration) C.hoverkit_declaration { return *d })
	})
}

//export hoverkit_get_presets
func hoverkit_get_presets(out **C.char, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return guard(func() error {
		return putValues(into(out, capacity, count), presetNames(), func(name *C.char) *C.char { return name })
	})
}

//export hoverkit_settings_create
func hoverkit_settings_create(preset *C.char, out *C.hoverkit_settings) C.hoverkit_status {
	return create(out, func() (*settings, error) {
		if preset == nil {
			return &settings{Settings: hoverdrive.DefaultSettings()}, nil
		}
		values, err := hoverdrive.Preset(C.GoString(preset))
		return &settings{Settings: values}, err
	})
}

//export hoverkit_settings_destroy
func hoverkit_settings_destroy(h C.hoverkit_settings) C.hoverkit_status {
	return destroy[*settings](h.id)
}

//export hoverkit_settings_get
func hoverkit_settings_get(h C.hoverkit_settings, key *C.char, value *C.double) C.hoverkit_status {
	return on(h.id, func(s *settings) (err error) {
		*need((*float64)(value), "value"), err = s.Get(goString(key, "key"))
		return err
	})
}

//export hoverkit_settings_set
func hoverkit_settings_set(h C.hoverkit_settings, key *C.char, value float64) C.hoverkit_status {
	return on(h.id, func(s *settings) error { return s.Set(goString(key, "key"), value) })
}

//export hoverkit_settings_set_points
func hoverkit_settings_set_points(h C.hoverkit_settings, first *C.hoverkit_point, count C.size_t) C.hoverkit_status {
	return on(h.id, func(s *settings) error {
		var points []hoverdrive.Point
		given := recordsAt(first, count, "points")
		for i := range int(count) {
			p := given.get(i, C.hoverkit_point{})
			points = append(points, hoverdrive.Point{Position: goVec(p.position), Socket: C.GoString(p.socket), Share: float64(p.share)})
		}
		s.Points = points
		return nil
	})
}

//export hoverkit_settings_get_points
func hoverkit_settings_get_points(h C.hoverkit_settings, out *C.hoverkit_point, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(s *settings) error {
		return putRecords(into(out, capacity, count), s.Points, func(p *hoverdrive.Point) C.hoverkit_point {
			return C.hoverkit_point{position: cVec(p.Position), socket: s.names.text(p.Socket), share: C.double(p.Share)}
		})
	})
}

func cSurfaceRule(surface *C.char, rule hoverdrive.SurfaceRule) C.hoverkit_surface_rule {
	return C.hoverkit_surface_rule{surface: surface, can_hover: C.bool(rule.CanHover), force: C.double(rule.Force), drag: C.double(rule.Drag)}
}

//export hoverkit_settings_set_surfaces
func hoverkit_settings_set_surfaces(h C.hoverkit_settings, first *C.hoverkit_surface_rule, count C.size_t) C.hoverkit_status {
	return on(h.id, func(s *settings) error {
		rules := map[string]hoverdrive.SurfaceRule{}
		given := recordsAt(first, count, "rules")
		for i := range int(count) {
			rule := given.get(i, cSurfaceRule(nil, hoverdrive.DefaultSurfaceRule()))
			name := goString(rule.surface, "a rule's surface")
			if _, taken := rules[name]; taken {
				refuse("the surface %q has two rules", name)
			}
			rules[name] = hoverdrive.SurfaceRule{CanHover: bool(rule.can_hover), Force: float64(rule.force), Drag: float64(rule.drag)}
		}
		s.Surfaces = rules
		return nil
	})
}

//export hoverkit_settings_get_surfaces
func hoverkit_settings_get_surfaces(h C.hoverkit_settings, out *C.hoverkit_surface_rule, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(s *settings) error {
		return putRecords(into(out, capacity, count), slices.Sorted(maps.Keys(s.Surfaces)), func(name *string) C.hoverkit_surface_rule {
			return cSurfaceRule(s.names.text(*name), s.Surfaces[*name])
		})
	})
}

//export hoverkit_settings_set_legs
func hoverkit_settings_set_legs(h C.hoverkit_settings, automatic C.bool, legs *C.hoverkit_vec3, count C.size_t) C.hoverkit_status {
	return on(h.id, func(s *settings) error {
		s.Gear.Legs, s.Gear.AutoLegs = slices.Clone(array(cast[mgl64.Vec3](legs), count, "legs")), bool(automatic)
		return nil
	})
}

//export hoverkit_settings_get_legs
func hoverkit_settings_get_legs(h C.hoverkit_settings, automatic *C.bool, out *C.hoverkit_vec3, capacity C.size_t, count *C.size_t) C.hoverkit_status {
	return on(h.id, func(s *settings) error {
		*need(automatic, "automatic") = C.bool(s.Gear.AutoLegs)
		return putValues(into(out, capacity, count), s.Gear.Legs, cVec)
	})
}

//export hoverkit_settings_validate
func hoverkit_settings_validate(h C.hoverkit_settings) C.hoverkit_status {
	return on(h.id, (*settings).Validate)
}
