package load

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/suggest"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// maxVolumes is the limit on a scene's.
const maxVolumes = 10_000

// Volume is a box of influence.
type Volume struct {
	Spec *format.Volume
	Name string
	Def  hoverdrive.VolumeDef
}

func (l *loader) volumes(s *format.Scene) {
	if len(s.Volumes) > maxVolumes {
		s.Report(l.problems, "volumes", "they are past the limit of %d volumes; use fewer", maxVolumes)
		return
	}
	for i := range s.Volumes {
		l.volume(&s.Volumes[i], cmp.Or(s.Volumes[i].Name, fmt.Sprintf("volumes.%d", i)))
	}
}

func (l *loader) volume(s *format.Volume, name string) {
	if i := l.volumeIndex(name); i >= 0 {
		s.Report(l.problems, "name", "%q is already the name of the volume on line %d; rename one", name, l.plan.Volumes[i].Spec.Node.Line)
	}
	def := hoverdrive.DefaultVolumeDef(s.Size)
	def.Pose = l.pose(&s.Position, &s.Rotation)
	def.Wind, def.Gust, def.GustRate, def.Lift = s.Wind, s.Gust, s.GustRate, s.Lift
	def.GravityScale, def.Kick, def.Falloff, def.AllBodies = s.GravityScale, s.Kick, s.Falloff, s.AllBodies
	l.plan.Volumes = append(l.plan.Volumes, Volume{s, name, def})
}

func (l *loader) volumeIndex(name string) int {
	return slices.IndexFunc(l.plan.Volumes, func(v Volume) bool { return v.Name == name })
}

func (l *loader) checkVolumeName(s decode.Source, key, name string) {
	if name == "" || l.problems.Full() || l.volumeIndex(name) >= 0 {
		return
	}
	var names []string
	for _, volume := range l.plan.Volumes {
		names = append(names, volume.Name)
	}
	s.Report(l.problems, key, "no volume is named %.60q; %s", name, suggest.Remedy(name, names))
}

func zone(s *format.Zone) *hoverdrive.ZoneDef {
	if s == nil {
		return nil
	}
	def := hoverdrive.DefaultZoneDef(s.Size)
	def.Offset, def.Margin, def.Gravity, def.AirDensity = s.Offset, s.Margin, s.Gravity, s.AirDensity
	return &def
}
