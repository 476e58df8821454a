package mesh

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Kind is what a file holds.
type Kind int

// The kinds of file.
const (
	KindUnknown Kind = iota
	KindModel
	KindHeightmap
	KindTrack
)

// KindOf tells a file's kind from its extension, in any letter case.
func KindOf(name string) Kind {
	switch extension(name) {
	case ".obj", ".stl", ".gltf", ".glb":
		return KindModel
	case ".png", ".tif", ".tiff", ".r16":
		return KindHeightmap
	case ".csv", ".tsv", ".txt":
		return KindTrack
	default:
		return KindUnknown
	}
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// disk opens any path of the operating system, which os.DirFS does not: a model
// may keep its buffers in "../shared".
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(filepath.FromSlash(name)) }

func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

// source is an open file of known size.
type source struct {
	io.Reader
	size int64
	fsys fs.FS
	name string
}

// withFile opens a file of at most limit bytes for read, and names it in any error.
func withFile[T any](fsys fs.FS, name string, limit int64, read func(source) (T, error)) (result T, err error) {
	defer func() {
		if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one names another file
			err = pathErr.Err
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	info, err := fs.Stat(fsys, name) // first, since opening a pipe would block
	switch {
	case err != nil:
		return result, err
	case !info.Mode().IsRegular():
		return result, errors.New("it is not a regular file")
	case info.Size() == 0:
		return result, errors.New("the file is empty")
	case info.Size() > limit:
		return result, overLimit("bytes in the file", limit)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return result, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	return read(source{io.LimitReader(file, info.Size()), info.Size(), fsys, name})
}

func (s source) bytes() ([]byte, error) {
	data := make([]byte, s.size)
	if _, err := io.ReadFull(s, data); err != nil {
		return nil, err
	}
	return data, checkNotPointer(data)
}

// checkNotPointer catches the stand-in that a clone without Git LFS leaves.
func checkNotPointer(head []byte) error {
	const mark = "version https://git-lfs"
	if len(head) >= len(mark) && string(head[:len(mark)]) == mark {
		return errors.New("it is a Git LFS pointer, not the file itself; run git lfs pull")
	}
	return nil
}
