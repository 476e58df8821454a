package viewer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// driveYAML writes a drive block with every setting that is not at its default.
func driveYAML(settings hoverdrive.Settings) string {
	var names []string // at the top of the block, in the manual's order
	lines := map[string][]string{}
	for _, d := range hoverdrive.Declarations() {
		value := settingYAML(d, &settings)
		if value == "" {
			continue
		}
		name, inner, nested := strings.Cut(d.Key, ".")
		if lines[name] == nil {
			names = append(names, name)
		}
		if nested {
			lines[name] = append(lines[name], "\n    "+inner+": "+value)
		} else {
			lines[name] = []string{" " + value}
		}
	}
	block := "# In place of the craft's preset and drive.\ndrive:"
	if len(names) == 0 {
		block += " {}"
	}
	for _, name := range names {
		block += "\n  " + name + ":" + strings.Join(lines[name], "")
	}
	return block + "\n"
}

// settingYAML is empty for a default.
func settingYAML(d hoverdrive.Declaration, s *hoverdrive.Settings) string {
	switch d.Kind {
	case hoverdrive.SettingPoints:
		return flow("[%s]", s.Points, pointYAML)
	case hoverdrive.SettingSurfaces:
		return flow("{%s}", slices.Sorted(maps.Keys(s.Surfaces)), func(name string) string {
			rule := s.Surfaces[name]
			return fmt.Sprintf("%q: {can_hover: %t, force: %s, drag: %s}", name, rule.CanHover, numberYAML(rule.Force), numberYAML(rule.Drag))
		})
	case hoverdrive.SettingLegs:
		if s.Gear.AutoLegs {
			return "auto"
		}
		return flow("[%s]", s.Gear.Legs, vectorYAML)
	}
	switch value := sceneValue(d, s); {
	case value == d.ToScene(d.Default):
		return ""
	case d.Kind == hoverdrive.SettingFlag:
		return strconv.FormatBool(value != 0)
	case d.Kind == hoverdrive.SettingChoice:
		return d.Choices[int(value)]
	default:
		return numberYAML(value)
	}
}

func pointYAML(point hoverdrive.Point) string {
	fields := "position: " + vectorYAML(point.Position)
	if point.Socket != "" {
		fields += fmt.Sprintf(", socket: %q", point.Socket)
	}
	if point.Share != 0 {
		fields += ", share: " + numberYAML(point.Share)
	}
	return "{" + fields + "}"
}

func vectorYAML(v mgl64.Vec3) string { return flow("[%s]", v[:], numberYAML) }

func numberYAML(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// flow lists some items within brackets, or is empty if there are none.
func flow[T any](brackets string, items []T, write func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return fmt.Sprintf(brackets, strings.Join(written, ", "))
}
