package load

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/suggest"
	"github.com/hoverkit/hoverkit/mesh"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

// Craft is what a craft has beyond its Body. The copies of a repeat share one.
type Craft struct {
	Spec      *format.Craft
	Def       hoverdrive.CraftDef // but for its Body
	Model     *mesh.Model         // nil for none
	Script    []Cue               // in order of time
	Autopilot *Autopilot          // nil for none
}

var declarations = hoverdrive.Declarations()

func (l *loader) craft(s *format.Craft) *Body {
	craft := &Craft{Spec: s, Def: hoverdrive.DefaultCraftDef()}
	b := l.common(&s.Body, craft.Def.Body)
	b.Craft = craft
	if s.Kinematic {
		s.Report(l.problems, "kinematic", "a craft is always dynamic; list it under bodies to move it as told")
	} else {
		l.checkMotion(b)
	}
	if mode, err := hoverdrive.ParseMode(s.Mode); err == nil {
		craft.Def.Mode = mode
	}
	if preset, err := hoverdrive.Preset(l.presetName(s)); err == nil {
		craft.Def.Settings = preset
	}
	if s.Model != nil && !s.Model.Broken {
		var err error
		if craft.Model, err = l.model(s.Model.Source, "file", s.Model.Axes); err != nil {
			l.reportAsset(s.Model.Source, "file", err)
		}
	}
	craft.Def.Sockets = sockets(s.Sockets, l.shapeModel(&s.Shape), craft.Model)
	if !s.Drive.Broken {
		l.settings(craft, b.Def.Shape != nil && (craft.Model != nil || s.Model == nil))
	}
	return b
}

func (l *loader) presetName(s *format.Craft) string {
	inner := s.Drive.Node.Get("preset")
	if inner == nil {
		return s.Preset
	}
	if s.Preset != "" && s.Preset != inner.Text {
		s.Drive.Report(l.problems, "preset", "the craft's own preset is %s; keep one of the two", s.Preset)
	}
	return inner.Text
}

// sockets lets later models win over earlier ones, and the scene's own over both.
func sockets(own map[string]mgl64.Vec3, models ...*mesh.Model) map[string]mgl64.Vec3 {
	all := map[string]mgl64.Vec3{}
	for _, model := range models {
		if model != nil {
			for _, node := range model.Nodes() {
				all[node.Name] = node.Pose.Position
			}
		}
	}
	maps.Copy(all, own)
	return all
}

func (l *loader) settings(craft *Craft, socketsKnown bool) {
	s, settings := craft.Spec, &craft.Def.Settings
	var err error
	for _, setting := range declarations {
		n := s.Drive.Node
		for key := range strings.SplitSeq(setting.Key, ".") {
			n = n.Get(key)
		}
		if n != nil {
			err = errors.Join(err, l.setting(settings, setting, n))
		}
	}
	if err = errors.Join(err, settings.Validate()); err != nil {
		BlameDrive(l.problems, s, err)
	}
	for i, point := range settings.Points {
		if _, ok := craft.Def.Sockets[point.Socket]; !ok && point.Socket != "" && socketsKnown {
			l.problems.Add(s.Drive.Node.Get("points").Items[i].Place, decode.Join(s.Drive.Path, "points"), "the craft has no socket %.60q; %s",
				point.Socket, suggest.Remedy(point.Socket, slices.Sorted(maps.Keys(craft.Def.Sockets))))
		}
	}
}

// BlameDrive reports an error at the setting that it names, or else at the craft.
func BlameDrive(problems *tree.Problems, s *format.Craft, err error) {
	var wrong *hoverdrive.SettingError
	if !errors.As(err, &wrong) {
		s.Report(problems, "", "%v", err)
		return
	}
	n, place := s.Node, s.Node.Place
	for key := range strings.SplitSeq("drive."+wrong.Key, ".") {
		if n.Has(key) {
			place = n.PlaceOf(key)
		}
		n = n.Get(key)
	}
	problems.Add(place, decode.Join(s.Path, "drive."+wrong.Key), "it %s", wrong.Problem)
}

// setting applies a value that has been checked against its declaration.
func (l *loader) setting(settings *hoverdrive.Settings, d hoverdrive.Declaration, n *tree.Node) error {
	switch d.Kind {
	case hoverdrive.SettingPoints:
		settings.Points = nil
		for _, p := range decodeList[[]format.Point](l, d, n) {
			settings.Points = append(settings.Points, hoverdrive.Point{Position: p.Position, Socket: p.Socket, Share: p.Share})
		}
	case hoverdrive.SettingSurfaces:
		rules := map[string]hoverdrive.SurfaceRule{}
		maps.Copy(rules, settings.Surfaces)
		for name, rule := range decodeList[map[string]format.SurfaceRule](l, d, n) {
			rules[name] = hoverdrive.SurfaceRule(rule)
		}
		settings.Surfaces = rules
	case hoverdrive.SettingLegs:
		legs := decodeList[format.Legs](l, d, n)
		settings.Gear.AutoLegs, settings.Gear.Legs = legs.Word == "auto", nil
		for _, leg := range legs.Positions {
			settings.Gear.Legs = append(settings.Gear.Legs, or(leg.Named, format.LegPosition{Position: leg.Point}).Position)
		}
	case hoverdrive.SettingChoice:
		return settings.Set(d.Key, float64(slices.Index(d.Choices, n.Text)))
	case hoverdrive.SettingFlag:
		if decode.Flag(n) {
			return settings.Set(d.Key, 1)
		}
		return settings.Set(d.Key, 0)
	default:
		return settings.Set(d.Key, d.FromScene(n.Number))
	}
	return nil
}

func decodeList[T any](l *loader, d hoverdrive.Declaration, n *tree.Node) (list T) {
	decode.Into(&list, format.ListTypes[d.Kind], n, l.problems)
	return list
}
