package viewer

import (
	"reflect"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
)

// tuner is the tuning panel's side of a run.
type tuner struct {
	craft     *scenes.Body // nil for none
	originals map[*scenes.Body]hoverdrive.Settings
	refusal   error // of the last change
	edits     int   // so that a refused change is answered too
	posted    bool
}

type tuningMessage struct {
	Craft    string           `json:"craft"`
	Settings []settingMessage `json:"settings"`
	YAML     string           `json:"yaml"`
	Refusal  string           `json:"refusal"`
	Edits    int              `json:"edits"`
}

// settingMessage is in a scene's units.
type settingMessage struct {
	Key      string   `json:"key"`
	Kind     string   `json:"kind"`
	Value    float64  `json:"value"`
	Original float64  `json:"original"`
	Default  float64  `json:"default"`
	Min      float64  `json:"min"`
	Max      float64  `json:"max"`
	Unit     string   `json:"unit"`
	Choices  []string `json:"choices,omitempty"`
	Doc      string   `json:"doc"`
}

var settingKinds = map[hoverdrive.SettingKind]string{
	hoverdrive.SettingNumber: "number", hoverdrive.SettingCount: "count", hoverdrive.SettingFlag: "flag", hoverdrive.SettingChoice: "choice",
}

func (t *tuner) choose(craft *scenes.Body) {
	t.remember(craft)
	t.craft, t.refusal, t.posted = craft, nil, false
}

func (t *tuner) remember(craft *scenes.Body) {
	if t.originals == nil {
		t.originals = map[*scenes.Body]hoverdrive.Settings{}
	}
	if _, known := t.originals[craft]; !known {
		t.originals[craft] = craft.Craft().Settings()
	}
}

func (t *tuner) set(key string, value float64) {
	for _, declared := range hoverdrive.Declarations() {
		if declared.Key == key {
			value = declared.FromScene(value)
		}
	}
	settings := t.craft.Craft().Settings()
	if t.refusal = settings.Set(key, value); t.refusal == nil {
		t.refusal = t.craft.SetSettings(settings)
	}
	t.edits, t.posted = t.edits+1, false
}

func (t *tuner) revert() {
	t.refusal, t.posted = t.craft.SetSettings(t.originals[t.craft]), false
}

// changed gives the settings of the crafts that have been tuned, by name.
func (t *tuner) changed() map[string]hoverdrive.Settings {
	changed := map[string]hoverdrive.Settings{}
	for craft, original := range t.originals {
		if settings := craft.Craft().Settings(); !reflect.DeepEqual(settings, original) {
			changed[craft.Name()] = settings
		}
	}
	return changed
}

// restore gives a new run of the same scene what changed gave, in the scene's order.
func (t *tuner) restore(run *scenes.Run, changed map[string]hoverdrive.Settings) {
	for _, craft := range run.Crafts() {
		if settings, tuned := changed[craft.Name()]; tuned {
			t.remember(craft)
			t.refusal = craft.SetSettings(settings)
		}
	}
}

func (t *tuner) message() *tuningMessage {
	if t.craft == nil {
		return nil
	}
	settings, original := t.craft.Craft().Settings(), t.originals[t.craft]
	m := &tuningMessage{Craft: t.craft.Name(), YAML: driveYAML(settings), Edits: t.edits}
	if t.refusal != nil {
		m.Refusal = t.refusal.Error()
	}
	for _, d := range hoverdrive.Declarations() {
		if d.Scalar() {
			m.Settings = append(m.Settings, settingMessage{
				d.Key, settingKinds[d.Kind], sceneValue(d, &settings), sceneValue(d, &original),
				d.ToScene(d.Default), d.ToScene(d.Min), d.ToScene(d.Max), d.Unit, d.Choices, d.Doc,
			})
		}
	}
	return m
}

func sceneValue(scalar hoverdrive.Declaration, settings *hoverdrive.Settings) float64 {
	value, _ := settings.Get(scalar.Key)
	return scalar.ToScene(value)
}
