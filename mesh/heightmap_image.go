package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"golang.org/x/image/tiff"
)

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
	channels, err := usedChannels(bounds, colourAt)
	if err != nil {
		return nil, err
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			level, grey := greyLevel(colourAt(x, y), channels)
			if !grey {
				return nil, fmt.Errorf("the pixel at column %d, row %d is coloured, so its height is unknown; save the image as grey", x, y)
			}
			h.levels = append(h.levels, level)
		}
	}
	return h, nil
}

// usedChannels lists those of red, green and blue that are not black throughout:
// some tools keep the heights in one alone.
func usedChannels(bounds image.Rectangle, colourAt func(x, y int) color.NRGBA64) (channels []int, err error) {
	first := colourAt(bounds.Min.X, bounds.Min.Y)
	var lit [3]uint16
	var colourVaries, alphaVaries bool
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := colourAt(x, y)
			lit = [3]uint16{lit[0] | c.R, lit[1] | c.G, lit[2] | c.B}
			colourVaries = colourVaries || c.R != first.R || c.G != first.G || c.B != first.B
			alphaVaries = alphaVaries || c.A != first.A
		}
	}
	if alphaVaries && !colourVaries {
		return nil, errors.New("only its transparency varies, which is not read as height; save that as grey")
	}
	for channel, bits := range lit {
		if bits != 0 {
			channels = append(channels, channel)
		}
	}
	return channels, nil
}

// greyLevel is the mean of channels that differ by no more than dithering would.
func greyLevel(c color.NRGBA64, channels []int) (level uint16, grey bool) {
	const dither = 4 * 0x101
	if len(channels) == 0 {
		return 0, true
	}
	values := [3]int{int(c.R), int(c.G), int(c.B)}
	sum, low, high := len(channels)/2, values[channels[0]], values[channels[0]]
	for _, channel := range channels {
		sum, low, high = sum+values[channel], min(low, values[channel]), max(high, values[channel])
	}
	return uint16(sum / len(channels)), high-low <= dither
}

// decodeImage goes by the contents, whatever the extension.
func decodeImage(data []byte) (image.Image, error) {
	var configure func(io.Reader) (image.Config, error)
	var decode func(io.Reader) (image.Image, error)
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		configure, decode = png.DecodeConfig, png.Decode
	case bytes.HasPrefix(data, []byte("II")), bytes.HasPrefix(data, []byte("MM")):
		if err := checkTIFFLayout(data); err != nil {
			return nil, err
		}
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
		return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: uint16(c.A) * 0x101}
	}
	switch picture := picture.(type) {
	case *image.NRGBA:
		return func(x, y int) color.NRGBA64 { return widen(picture.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return picture.NRGBA64At
	case image.RGBA64Image:
		if whole, ok := picture.(interface{ Opaque() bool }); ok && whole.Opaque() {
			return func(x, y int) color.NRGBA64 { return color.NRGBA64(picture.RGBA64At(x, y)) }
		}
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
