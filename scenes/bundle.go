package scenes

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/hoverkit/hoverkit/internal/wire"
	"github.com/hoverkit/hoverkit/scenes/internal/load"
	"github.com/hoverkit/hoverkit/scenes/internal/source"
)

const (
	bundleMagic          = "HOVERKIT SCENE\n"
	bundleVersion uint32 = 1
)

// Bundle packs the scene, its overrides and every file that it read, under the
// paths that it read them by. The same scene gives the same bytes.
func (s *Scene) Bundle() []byte {
	data := wire.Append([]byte(bundleMagic), bundleVersion)
	data = wire.AppendString(wire.AppendString(data, s.name), s.plan.File)
	data = wire.AppendCount(data, len(s.plan.Overrides))
	for _, override := range s.plan.Overrides {
		data = wire.AppendString(data, override)
	}
	files := s.plan.Files.Read()
	data = wire.AppendCount(data, len(files))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data = append(wire.AppendCount(wire.AppendString(data, name), len(files[name])), files[name]...)
	}
	return wire.Append(data, crc32.ChecksumIEEE(data))
}

// OpenBundle loads what [Scene.Bundle] packed, under the same limits as [Load]. The
// scene keeps no part of data, and neither it nor any derived from it ever touches
// the disk, whatever paths it holds.
func OpenBundle(data []byte) (*Scene, error) {
	body, ok := bytes.CutPrefix(data, []byte(bundleMagic))
	if !ok {
		return nil, errors.New("this is not a scene bundle")
	}
	r := wire.NewReader(body)
	if version := wire.Read[uint32](r); version > bundleVersion {
		return nil, fmt.Errorf("the scene bundle has version %d, and this Hoverkit reads %d; upgrade it", version, bundleVersion)
	}
	end := len(data) - crc32.Size
	if wire.Read[uint32](wire.NewReader(data[end:])) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errors.New("the scene bundle is damaged or cut short")
	}
	name := r.Text()
	recipe := load.Recipe{Files: source.New(nil), File: r.Text()}
	overrides := r.Count(1)
	for range min(overrides, load.MaxOverrides+1) {
		recipe.Overrides = append(recipe.Overrides, r.Text())
	}
	for range r.Count(2) {
		recipe.Files.Put(r.Text(), wire.ReadSlice[byte](r))
	}
	if r.Err() != nil {
		return nil, fmt.Errorf("reading the scene bundle: %w", r.Err())
	}
	return newScene(name, recipe)
}
