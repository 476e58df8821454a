package mesh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"math"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/tiff"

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
		if KindOf(name) != HeightmapFile {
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

func readImage(file source) (*Heightmap, error) {
	data, err := file.bytes()
	if err != nil {
		return nil, err
	}
	picture, err := decodeImage(data)
	if err != nil {
		return nil, err
	}
	bounds := picture.Bounds()
	h := &Heightmap{file.name, bounds.Dx(), bounds.Dy(), 8, make([]uint16, 0, bounds.Dx()*bounds.Dy())}
	switch picture.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		h.bits = 16
	}
	colourAt := straightColours(picture)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := colourAt(x, y)
			if c.R != c.G || c.R != c.B {
				return nil, fmt.Errorf("the pixel at column %d, row %d is coloured, so its height is unknown; save the image as grey", x, y)
			}
			h.levels = append(h.levels, c.R)
		}
	}
	return h, nil
}

// decodeImage goes by the contents, whatever the extension.
func decodeImage(data []byte) (image.Image, error) {
	var configure func(io.Reader) (image.Config, error)
	var decode func(io.Reader) (image.Image, error)
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		configure, decode = png.DecodeConfig, png.Decode
	case bytes.HasPrefix(data, []byte("II")), bytes.HasPrefix(data, []byte("MM")):
		configure, decode = tiff.DecodeConfig, tiff.Decode
	default:
		return nil, errors.New("its contents are neither PNG nor TIFF")
	}
	const unreadable = "%w; save it again with 8- or 16-bit unsigned samples"
	config, err := configure(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	if err := checkGrid(config.Width, config.Height); err != nil {
		return nil, err
	}
	picture, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	return picture, nil
}

// straightColours gives colours that alpha has not darkened.
func straightColours(picture image.Image) func(x, y int) color.NRGBA64 {
	widen := func(c color.NRGBA) color.NRGBA64 {
		return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101}
	}
	switch picture := picture.(type) {
	case *image.NRGBA:
		return func(x, y int) color.NRGBA64 { return widen(picture.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return picture.NRGBA64At
	case *image.Gray16:
		return func(x, y int) color.NRGBA64 { return color.NRGBA64(picture.RGBA64At(x, y)) }
	}
	return func(x, y int) color.NRGBA64 {
		c := picture.At(x, y)
		if straight, ok := c.(color.NRGBA); ok { // from a palette
			return widen(straight)
		}
		straight, _ := color.NRGBA64Model.Convert(c).(color.NRGBA64)
		return straight
	}
}
