package mesh

import (
	"encoding/binary"
	"errors"
)

// checkTIFFLayout refuses the layouts that package tiff would misread in silence.
// It leaves a damaged file for that package to describe.
func checkTIFFLayout(data []byte) error {
	const photometric, orientation, samplesPerPixel, planarConfiguration, rgb = 262, 274, 277, 284, 2
	tags := tiffTags(data)
	switch {
	case tags[samplesPerPixel] > 1 && tags[photometric] != rgb:
		return errors.New("it is a TIFF with alpha or other channels beside grey; save it as grey alone")
	case tags[samplesPerPixel] > 1 && tags[planarConfiguration] > 1:
		return errors.New("it is a TIFF with each colour in a plane of its own; save it as grey")
	case tags[orientation] > 1:
		return errors.New("it is a TIFF that is marked as turned or flipped; save it with its first row at the top")
	}
	return nil
}

// tiffTags gives the first image's tags that hold one whole number.
func tiffTags(data []byte) map[uint16]uint32 {
	const headerBytes, entryBytes, short, long = 8, 12, 3, 4
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 'M' {
		order = binary.BigEndian
	}
	if len(data) < headerBytes || int64(order.Uint32(data[4:]))+2 > int64(len(data)) {
		return nil
	}
	directory, tags := data[order.Uint32(data[4:]):], map[uint16]uint32{}
	for i := range min(int(order.Uint16(directory)), (len(directory)-2)/entryBytes) {
		entry := directory[2+i*entryBytes:]
		switch tag, kind := order.Uint16(entry), order.Uint16(entry[2:]); {
		case order.Uint32(entry[4:]) != 1:
		case kind == short:
			tags[tag] = uint32(order.Uint16(entry[8:]))
		case kind == long:
			tags[tag] = order.Uint32(entry[8:])
		}
	}
	return tags
}
