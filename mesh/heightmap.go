package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

// Heightmap is a grid of grey levels, with every bit that its file held.
type Heightmap struct {
	name          string
	columns, rows int
	bits          int
	levels        []uint16 // row after row; 8 bits are stretched to 16
}

// LoadHeightmap is ReadHeightmap for a path on disk.
func LoadHeightmap(path string) (*Heightmap, error) {
	return ReadHeightmap(disk{}, filepath.ToSlash(path))
}

// ReadHeightmap reads an 8- or 16-bit PNG or TIFF, grey or stored as RGB, or a
// square .r16 of little-endian samples.
func ReadHeightmap(fsys fs.FS, name string) (*Heightmap, error) {
	return withFile(fsys, name, maxFileBytes, func(file source) (*Heightmap, error) {
		if KindOf(name) != KindHeightmap {
			return nil, errors.New("a heightmap must be a .png, .tif, .tiff or .r16 file; export it as one of those")
		}
		if extension(name) == ".r16" {
			return readR16(file)
		}
		return readImage(file)
	})
}

// Grid gives the number of samples along X and along Z.
func (h *Heightmap) Grid() (columns, rows int) { return h.columns, h.rows }

// Bits is 8 or 16: the depth of the file's samples.
func (h *Heightmap) Bits() int { return h.bits }

// Heightfield makes a new terrain, size metres across in X and Z and centred on
// them, with the first row at -Z and the first column at -X. Black is at 0 and
// white at size's Y.
func (h *Heightmap) Heightfield(size mgl64.Vec3) (*physics.Heightfield, error) {
	heights := make([]float64, len(h.levels))
	for i, level := range h.levels {
		heights[i] = size[1] * (float64(level) / math.MaxUint16)
	}
	field, err := physics.NewHeightfield(physics.HeightfieldDef{
		Columns: h.columns, Rows: h.rows, Heights: heights, Width: size[0], Depth: size[2],
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.name, err)
	}
	return field, nil
}

func checkGrid(columns, rows int) error {
	switch {
	case columns < 2 || rows < 2:
		return fmt.Errorf("it is %d x %d samples, and a heightmap needs 2 x 2", columns, rows)
	case columns > maxSamples/rows:
		return fmt.Errorf("it is %d x %d, %w", columns, rows, overLimit("samples", maxSamples))
	}
	return nil
}

func readR16(file source) (*Heightmap, error) {
	side := int(math.Round(math.Sqrt(float64(file.size / 2))))
	if 2*int64(side)*int64(side) != file.size {
		return nil, fmt.Errorf("%d bytes are not a square of 16-bit samples; save other shapes as 16-bit PNG", file.size)
	}
	if err := checkGrid(side, side); err != nil {
		return nil, err
	}
	h := &Heightmap{file.name, side, side, 16, make([]uint16, side*side)}
	return h, binary.Read(file, binary.LittleEndian, h.levels)
}
