package mesh_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/tiff"

	"github.com/hoverkit/hoverkit/mesh"
)

var twoByTwo = image.Rect(0, 0, 2, 2)

// encodings paints the four pixels, and saves them in each format.
func encodings(t testing.TB, picture draw.Image, pixel func(i int) color.Color) map[string][]byte {
	for i := range 4 {
		picture.Set(i%2, i/2, pixel(i))
	}
	var asPNG, plain, deflated bytes.Buffer
	require.NoError(t, png.Encode(&asPNG, picture))
	require.NoError(t, tiff.Encode(&plain, picture, nil))
	require.NoError(t, tiff.Encode(&deflated, picture, &tiff.Options{Compression: tiff.Deflate}))
	return map[string][]byte{"a.PNG": asPNG.Bytes(), "a.tif": plain.Bytes(), "a.tiff": deflated.Bytes()}
}

func assertLevels(t *testing.T, want [4]uint16, files map[string][]byte) {
	t.Helper()
	for name, data := range files {
		heightmap, err := mesh.ReadHeightmap(oneFile(name, data), name)
		require.NoError(t, err)
		field, err := heightmap.Heightfield(mgl64.Vec3{10, 65535, 20})
		require.NoError(t, err)
		for i, level := range want {
			assertNear(t, mgl64.Vec3{float64(i%2*10 - 5), float64(level), float64(i/2*20 - 10)}, field.Vertex(i%2, i/2), 1e-9)
		}
	}
}

func TestHeightmapsKeepEveryBit(t *testing.T) {
	deep := [4]uint16{0, 1, 0x1234, 0xFFFF}
	assertLevels(t, deep, map[string][]byte{"a.R16": packed(nil, deep)})
	for _, picture := range []draw.Image{image.NewGray16(twoByTwo), image.NewRGBA64(twoByTwo)} {
		assertLevels(t, deep, encodings(t, picture, func(i int) color.Color { return color.Gray16{Y: deep[i]} }))
	}
	assertLevels(t, deep, encodings(t, image.NewNRGBA64(twoByTwo), func(i int) color.Color { // one channel, and faint
		return color.NRGBA64{G: deep[i], A: 3}
	}))
	shallow := [4]uint16{0, 0x0101, 0x7F7F, 0xFFFF}
	palette := color.Palette{color.White, color.Gray{Y: 0x7F}, color.Gray{Y: 1}, color.Black}
	for _, picture := range []draw.Image{image.NewGray(twoByTwo), image.NewNRGBA(twoByTwo), image.NewPaletted(twoByTwo, palette)} {
		assertLevels(t, shallow, encodings(t, picture, func(i int) color.Color { return color.Gray16{Y: shallow[i]} }))
	}
	assertLevels(t, [4]uint16{0x0101, 0x0202, 0x0303, 0x0404}, encodings(t, image.NewNRGBA(twoByTwo), func(i int) color.Color {
		return color.NRGBA{R: uint8(i), G: uint8(i + 1), B: uint8(i + 2), A: 255} // dithered
	}))
}

// greyTIFF is 2 x 2 samples of 8 bits, with one more tag.
func greyTIFF(tag, value uint32) []byte {
	tags := map[uint32]uint32{256: 2, 257: 2, 258: 8, 262: 1, 273: 8, 279: 8, tag: value}
	data := packed(nil, []byte("II*\x00"), uint32(16), [8]byte{1, 255, 2, 255, 3, 255, 4, 255}, uint16(len(tags)))
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		data = packed(data, uint16(tag), uint16(4), uint32(1), tags[tag])
	}
	return packed(data, uint32(0))
}

func TestHeightmapErrors(t *testing.T) {
	painted := func(pixel func(i int) color.Color) []byte {
		return encodings(t, image.NewNRGBA(twoByTwo), pixel)["a.PNG"]
	}
	coloured := painted(func(i int) color.Color { return color.NRGBA{R: 9, G: uint8(9 + 30*(i/3)), B: 9, A: 255} })
	for want, files := range map[string]map[string][]byte{
		"column 1, row 1 is coloured": {"a.png": coloured},
		"only its transparency":       {"a.png": painted(func(i int) color.Color { return color.NRGBA{A: uint8(i)} })},
		"save it again":               {"a.png": coloured[:40]},
		"neither PNG nor TIFF":        {"a.png": []byte("GIF89a")},
		"other channels beside grey":  {"a.tif": greyTIFF(277, 2)},
		"turned or flipped":           {"a.tif": greyTIFF(274, 4)},
		"unsigned samples":            {"a.tif": greyTIFF(339, 2)},
		"not a square":                {"a.r16": make([]byte, 12)},
		"needs 2 x 2":                 {"a.r16": make([]byte, 2)},
		"must be a .png":              {"a.jpg": coloured},
	} {
		for name, data := range files {
			_, err := mesh.ReadHeightmap(oneFile(name, data), name)
			assert.ErrorContains(t, err, want)
		}
	}
}
