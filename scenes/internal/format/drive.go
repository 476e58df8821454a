package format

import (
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Drive is a craft's settings, whose keys hoverdrive declares.
type Drive struct{ decode.Source }

// Point is a hover point.
type Point struct {
	decode.Source
	Position mgl64.Vec3 `key:"position" doc:"In the shape's frame, or from the socket."`
	Socket   string     `key:"socket" doc:"One of the craft's sockets."`
	Share    float64    `key:"share" min:"0" doc:"Its part of the weight; by default solved so that the craft sits level."`
}

// SurfaceRule is how hover points treat one surface.
type SurfaceRule struct {
	CanHover bool    `key:"can_hover" default:"true" doc:"Otherwise rays look through it."`
	Force    float64 `key:"force" default:"1" min:"0" doc:"Scales a point's push."`
	Drag     float64 `key:"drag" default:"1" min:"0" doc:"Scales drag and grip."`
}

// Legs are the landing gear's.
type Legs struct {
	Word      string `or:"" choices:"auto none"`
	Positions []Leg  `or:""`
}

// Leg is a position, bare or written as a hover point is.
type Leg struct {
	Point mgl64.Vec3   `or:""`
	Named *LegPosition `or:""`
}

// LegPosition is a leg written as a hover point is.
type LegPosition struct {
	Position mgl64.Vec3 `key:"position,required" doc:"In the shape's frame."`
}

// ListTypes describe the settings that are not scalars. Never change them.
var ListTypes = map[hoverdrive.SettingKind]*decode.Type{
	hoverdrive.SettingPoints:   decode.TypeOf[[]Point](),
	hoverdrive.SettingSurfaces: decode.TypeOf[map[string]SurfaceRule](),
	hoverdrive.SettingLegs:     decode.TypeOf[Legs](),
}

// Describe implements decode.Described.
func (Drive) Describe() *decode.Type {
	drive := &decode.Type{Kind: decode.Record, Name: "Drive", Fields: []decode.Field{
		{Key: "preset", Doc: "The same as the craft's preset.", Type: &decode.Type{Kind: decode.Text, Choices: hoverdrive.PresetNames()}},
	}}
	for _, setting := range hoverdrive.Declarations() {
		owner, field := drive, describeSetting(setting)
		if group, key, nested := strings.Cut(setting.Key, "."); nested {
			if drive.Field(group) == nil {
				drive.Fields = append(drive.Fields, decode.Field{Key: group, Doc: "Settings of " + group + ".", Type: &decode.Type{Kind: decode.Record}})
			}
			owner, field.Key = drive.Field(group).Type, key
		}
		owner.Fields = append(owner.Fields, field)
	}
	return drive
}

func describeSetting(s hoverdrive.Declaration) decode.Field {
	field := decode.Field{Key: s.Key, Doc: s.Doc, Type: ListTypes[s.Kind]}
	if s.Unit != "" {
		field.Doc += " In " + s.Unit + "."
	}
	span := decode.Range{Min: s.ToScene(s.Min), Max: s.ToScene(s.Max)}
	standard := strconv.FormatFloat(s.ToScene(s.Default), 'g', -1, 64)
	switch s.Kind {
	case hoverdrive.SettingNumber:
		field.Type = &decode.Type{Kind: decode.Number, Range: span}
	case hoverdrive.SettingCount:
		field.Type = &decode.Type{Kind: decode.Integer, Range: span}
	case hoverdrive.SettingFlag:
		field.Type, standard = &decode.Type{Kind: decode.Bool}, strconv.FormatBool(s.Default != 0)
	case hoverdrive.SettingChoice:
		field.Type, standard = &decode.Type{Kind: decode.Text, Choices: s.Choices}, s.Choices[int(s.Default)]
	default:
		return field
	}
	field.Default = tree.Scalar(standard, tree.Place{})
	return field
}
