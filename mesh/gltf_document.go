package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// gltfDocument is the part of glTF 2.0 that bears on geometry.
type gltfDocument struct {
	Scene       int
	Scenes      list[struct{ Nodes list[int] }]
	Nodes       list[gltfNode]
	Meshes      list[gltfMesh]
	Materials   list[struct{ Name string }]
	Skins       list[gltfSkin]
	Accessors   list[gltfAccessor]
	BufferViews list[gltfView]
	Buffers     list[struct{ URI string }]
}

type gltfNode struct {
	Name               string
	Children           list[int]
	Mesh, Skin         *int
	Matrix             *[16]float64
	Translation, Scale *[3]float64
	Rotation           *[4]float64
	Weights            list[float64]
	Extensions         struct {
		Instancing *struct {
			Attributes struct{ Translation, Rotation, Scale *int }
		} `json:"EXT_mesh_gpu_instancing"`
	}
}

type gltfMesh struct {
	Primitives list[gltfPrimitive]
	Weights    list[float64]
}

type gltfPrimitive struct {
	Attributes struct {
		Position *int
		Joints   *int `json:"JOINTS_0"`
		Weights  *int `json:"WEIGHTS_0"`
	}
	Indices, Material, Mode *int
	Targets                 list[struct{ Position *int }]
}

type gltfSkin struct {
	Joints              list[int]
	InverseBindMatrices *int
}

// gltfData places values in a buffer view.
type gltfData struct {
	BufferView                *int
	ByteOffset, ComponentType int
}

type gltfAccessor struct {
	gltfData
	Count      int
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           int
		Indices, Values gltfData
	}
}

type gltfView struct{ Buffer, ByteOffset, ByteLength, ByteStride int }

// list is a JSON array that stops growing at a limit.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	if bytes.Count(data, []byte(",")) < maxPieces {
		return json.Unmarshal(data, (*[]T)(l))
	}
	var count []struct{ skipped } // of no size, so it takes no memory
	if err := json.Unmarshal(data, &count); err != nil {
		return err
	}
	if len(count) > maxPieces {
		return overLimit("entries in a glTF list", maxPieces)
	}
	return json.Unmarshal(data, (*[]T)(l))
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

// item checks a reference from one part of the document to another.
func item[T any](what string, items list[T], index int) (*T, error) {
	if index < 0 || index >= len(items) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", what, index, len(items))
	}
	return &items[index], nil
}

// parseGLTF goes by the contents, whatever the extension. It returns a GLB's
// binary chunk too.
func parseGLTF(data []byte) (document *gltfDocument, chunk []byte, err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		if data, chunk, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	} else if data = bytes.TrimPrefix(data, []byte(byteOrderMark)); !bytes.HasPrefix(data, []byte("{")) ||
		bytes.HasPrefix(data, []byte("{\x00")) {
		text, _ := asUTF8(bytes.NewReader(data)) // from memory, and checked already
		if data, err = io.ReadAll(text); err != nil {
			return nil, nil, err
		}
	}
	data = bytes.TrimRight(data, "\x00\x1a")
	if err := checkSupported(data); err != nil {
		return nil, nil, err
	}
	document = &gltfDocument{}
	if err := json.Unmarshal(data, document); err != nil {
		return nil, nil, describeJSON(data, err)
	}
	return document, chunk, nil
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	const headerBytes, chunkHeaderBytes = 12, 8
	errShort := errors.New("the GLB file is cut short")
	if len(data) < headerBytes {
		return nil, nil, errShort
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is GLB version %d; export it as glTF 2.0", version)
	}
	length := binary.LittleEndian.Uint32(data[8:])
	if int64(length) > int64(len(data)) || length < headerBytes {
		return nil, nil, errShort
	}
	for data = data[headerBytes:length]; len(data) >= chunkHeaderBytes; {
		size, kind, rest := binary.LittleEndian.Uint32(data), string(data[4:8]), data[chunkHeaderBytes:]
		switch {
		case int64(size) > int64(len(rest)):
			return nil, nil, errShort
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && chunk == nil:
			chunk = rest[:size]
		}
		data = rest[size:]
	}
	return text, chunk, nil
}

// checkSupported comes first, since another version has another layout.
func checkSupported(data []byte) error {
	var header struct {
		Asset              struct{ Version string }
		ExtensionsRequired list[string]
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return describeJSON(data, err)
	}
	if major, _, _ := strings.Cut(header.Asset.Version, "."); major != "2" {
		return fmt.Errorf("its asset.version is %.20q; export it as glTF 2.0", header.Asset.Version)
	}
	for _, name := range header.ExtensionsRequired {
		if !canRead(name) {
			return fmt.Errorf("it requires the extension %.60q, which cannot be read; export it without (turn compression off)", name)
		}
	}
	return nil
}

// canRead holds for the extensions that we implement or that only affect looks.
func canRead(extension string) bool {
	for _, prefix := range []string{
		"khr_mesh_quantization", "ext_mesh_gpu_instancing",
		"khr_materials_", "khr_texture_", "ext_texture_", "msft_texture_", "khr_lights_", "ext_lights_", "khr_techniques_",
	} {
		if strings.HasPrefix(strings.ToLower(extension), prefix) {
			return true
		}
	}
	return false
}

func describeJSON(data []byte, err error) error {
	var syntax *json.SyntaxError
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		return atLine(1+bytes.Count(data[:min(syntax.Offset, int64(len(data)))], []byte("\n")), fmt.Errorf("it is not glTF JSON: %w", err))
	case errors.As(err, &wrongType):
		return fmt.Errorf("it is not valid glTF: %q cannot be a JSON %s", wrongType.Field, wrongType.Value)
	}
	return err
}
