package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"path"
	"strings"
)

// component is one of glTF's types of number.
type component struct {
	bytes   int
	largest float64 // what a normalised one is divided by
	read    func([]byte) float64
}

var components = map[int]component{
	5120: {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 0, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

var elementWidths = map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// count gives the number of elements in an accessor, without reading them.
func (r *gltfReader) count(index int) (int, error) {
	accessor, err := item("accessor", r.Accessors, index)
	switch {
	case err != nil:
		return 0, err
	case accessor.Count < 0:
		return 0, fmt.Errorf("accessor %d has a count of %d", index, accessor.Count)
	case accessor.Count > maxVertices:
		return 0, overLimit("elements in an accessor", maxVertices)
	}
	return accessor.Count, nil
}

// values reads an accessor, which must be of that type and count, as one run of numbers.
func (r *gltfReader) values(index int, elementType string, count int) ([]float64, error) {
	accessor, err := item("accessor", r.Accessors, index)
	if err != nil {
		return nil, err
	}
	if accessor.Type != elementType || accessor.Count < count {
		return nil, fmt.Errorf("accessor %d holds %d of %.20q, where %d of %s are needed", index, accessor.Count, accessor.Type, count, elementType)
	}
	values, err := r.readAccessor(accessor, elementWidths[elementType], count)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return values, nil
}

func (r *gltfReader) readAccessor(accessor *gltfAccessor, width, count int) (values []float64, err error) {
	if accessor.BufferView == nil {
		values = make([]float64, count*width)
	} else if values, err = r.readData(accessor.gltfData, width, count); err != nil {
		return nil, err
	}
	if accessor.Sparse != nil {
		if err := r.applySparse(accessor, width, values); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	if largest := components[accessor.ComponentType].largest; accessor.Normalized && largest > 0 {
		for i, value := range values {
			values[i] = max(value/largest, -1)
		}
	}
	return values, nil
}

func (r *gltfReader) applySparse(accessor *gltfAccessor, width int, values []float64) error {
	sparse, count := *accessor.Sparse, len(values)/width
	if sparse.Count < 0 || sparse.Count > count {
		return fmt.Errorf("it replaces %d of %d elements", sparse.Count, count)
	}
	places, err := r.readData(sparse.Indices, 1, sparse.Count)
	if err != nil {
		return err
	}
	sparse.Values.ComponentType = accessor.ComponentType
	replacements, err := r.readData(sparse.Values, width, sparse.Count)
	if err != nil {
		return err
	}
	for i, place := range places {
		if !isIndex(place, count) {
			return fmt.Errorf("it replaces element %g of %d", place, count)
		}
		copy(values[int(place)*width:], replacements[i*width:(i+1)*width])
	}
	return nil
}

func isIndex(value float64, count int) bool { return value >= 0 && value < float64(count) }

func (r *gltfReader) readData(place gltfData, width, count int) ([]float64, error) {
	number, known := components[place.ComponentType]
	if !known || place.BufferView == nil {
		return nil, fmt.Errorf("it needs a bufferView and a known componentType, not %d", place.ComponentType)
	}
	data, stride, err := r.view(*place.BufferView)
	if err != nil {
		return nil, err
	}
	size := width * number.bytes
	if stride == 0 {
		stride = size
	}
	room := len(data) - size - place.ByteOffset
	if count > 0 && (stride < size || place.ByteOffset < 0 || place.ByteOffset > len(data) || room < 0 || count-1 > room/stride) {
		return nil, fmt.Errorf("%d elements do not fit in bufferView %d", count, *place.BufferView)
	}
	values := make([]float64, count*width)
	for i := range count {
		element := data[place.ByteOffset+i*stride:]
		for k := range width {
			values[i*width+k] = number.read(element[k*number.bytes:])
		}
	}
	return values, nil
}

func (r *gltfReader) view(index int) (data []byte, stride int, err error) {
	view, err := item("bufferView", r.BufferViews, index)
	if err != nil {
		return nil, 0, err
	}
	if data, err = r.buffer(view.Buffer); err != nil {
		return nil, 0, err
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > len(data)-view.ByteOffset {
		return nil, 0, fmt.Errorf("bufferView %d runs past the %d bytes of buffer %d, which may be cut short", index, len(data), view.Buffer)
	}
	return data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}

// buffer loads on first use, so one that holds only images or animation may be missing.
func (r *gltfReader) buffer(index int) ([]byte, error) {
	if data, loaded := r.buffers[index]; loaded {
		return data, nil
	}
	buffer, err := item("buffer", r.Buffers, index)
	if err != nil {
		return nil, err
	}
	data := r.chunk
	if buffer.URI != "" || index > 0 || data == nil {
		if data, err = r.fetch(buffer.URI); err != nil {
			return nil, fmt.Errorf("buffer %d: %w", index, err)
		}
	}
	r.buffers[index] = data
	return data, nil
}

func (r *gltfReader) fetch(uri string) ([]byte, error) {
	if uri == "" {
		return nil, errors.New("it has no uri, and is not the binary chunk of a GLB")
	}
	if strings.EqualFold(uri[:min(len(uri), 5)], "data:") {
		_, encoded, ok := strings.Cut(uri, ";base64,")
		if !ok {
			return nil, errors.New("its data URI is not base64")
		}
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	}
	if unescaped, err := url.PathUnescape(uri); err == nil {
		uri = unescaped
	}
	if uri = strings.ReplaceAll(uri, `\`, "/"); strings.Contains(uri, ":") || path.IsAbs(uri) {
		return nil, fmt.Errorf("%.100q is not a relative path, and nothing is fetched; put the buffer beside the model", uri)
	}
	return withFile(r.file.fsys, path.Join(path.Dir(r.file.name), uri), maxFileBytes, func(file source) ([]byte, error) {
		if r.externalBytes += file.size; r.externalBytes > maxFileBytes {
			return nil, overLimit("bytes in external buffers", maxFileBytes)
		}
		return file.bytes()
	})
}
