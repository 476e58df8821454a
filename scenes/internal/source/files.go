// Package source is the one way in for a scene's files. It remembers what it read,
// so that the scene can be bundled and opened again with no disk.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// Files is an fs.FS whose names are slashed paths of any form, "../a" and "/a"
// too. It serves one goroutine, or many once nothing new is read.
type Files struct {
	origin fs.FS // nil if there is nothing but what was read
	read   map[string][]byte
}

// New reads from origin.
func New(origin fs.FS) *Files { return &Files{origin, map[string][]byte{}} }

// Fork shares what has been read so far, and keeps further files to itself.
func (f *Files) Fork() *Files { return &Files{f.origin, maps.Clone(f.read)} }

// Put stands in for a file.
func (f *Files) Put(name string, data []byte) { f.read[name] = data }

// Read gives every file that was read, by name. Do not change the map or the bytes.
func (f *Files) Read() map[string][]byte { return f.read }

// OnDisk reports whether a name is a path of the operating system.
func (f *Files) OnDisk(name string) bool {
	_, ok := f.origin.(Disk)
	return ok && !strings.HasPrefix(name, Builtin)
}

// Stat implements fs.StatFS.
func (f *Files) Stat(name string) (fs.FileInfo, error) {
	if data, ok := f.read[name]; ok {
		return &memoryFile{bytes.NewReader(data), name}, nil
	}
	if f.origin == nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fs.Stat(f.origin, name)
}

// Open implements fs.FS for the asset readers, which have checked the size first.
func (f *Files) Open(name string) (fs.File, error) {
	data, err := f.Bytes(name, MaxAssetBytes)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &memoryFile{bytes.NewReader(data), name}, nil
}

// MaxAssetBytes is the size limit of any one file.
const MaxAssetBytes = 1 << 30

// Bytes reads a file, unless it is larger than limit. Its errors do not name it.
func (f *Files) Bytes(name string, limit int64) ([]byte, error) {
	info, err := f.Stat(name) // first, since opening a pipe would block
	switch {
	case err != nil:
		return nil, cause(err)
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > limit:
		return nil, fmt.Errorf("it is over the size limit of %d MiB", limit>>20)
	}
	if data, ok := f.read[name]; ok {
		return data, nil
	}
	file, err := f.origin.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, cause(err)
	}
	f.read[name] = data
	return data, nil
}

func cause(err error) error {
	var named *fs.PathError
	if errors.As(err, &named) {
		return named.Err
	}
	return err
}

// Resolve gives the name of a file that another refers to, with either kind of slash.
func Resolve(holder, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	switch {
	case reference == "":
		return "", errors.New("the path is empty; name a file")
	case strings.ContainsFunc(reference, unicode.IsControl):
		return "", fmt.Errorf("in double quotes a backslash starts an escape, so the path is %q; use single quotes, or none", reference)
	case strings.Contains(reference, "://"):
		return "", errors.New("files are never fetched from a network; download it and give its path")
	case path.IsAbs(reference), len(reference) > 2 && reference[1:3] == ":/":
		return filepath.ToSlash(filepath.Clean(reference)), nil
	}
	return filepath.ToSlash(filepath.Join(filepath.Dir(holder), reference)), nil
}

// Builtin starts the name of each file of the catalogue.
const Builtin = "builtin:/"

// Disk is the operating system's files, with the catalogue under Builtin.
type Disk struct{ Catalogue fs.FS }

// Open implements fs.FS.
func (d Disk) Open(name string) (fs.File, error) {
	if inside, ok := strings.CutPrefix(name, Builtin); ok {
		return d.Catalogue.Open(inside)
	}
	return os.Open(filepath.FromSlash(name))
}

// Stat implements fs.StatFS.
func (d Disk) Stat(name string) (fs.FileInfo, error) {
	if inside, ok := strings.CutPrefix(name, Builtin); ok {
		return fs.Stat(d.Catalogue, inside)
	}
	return os.Stat(filepath.FromSlash(name))
}

// memoryFile is both an fs.File and its fs.FileInfo.
type memoryFile struct {
	*bytes.Reader
	name string
}

func (m *memoryFile) Stat() (fs.FileInfo, error) { return m, nil }
func (m *memoryFile) Close() error               { return nil }
func (m *memoryFile) Name() string               { return path.Base(m.name) }
func (m *memoryFile) Mode() fs.FileMode          { return 0o444 }
func (m *memoryFile) ModTime() time.Time         { return time.Time{} }
func (m *memoryFile) IsDir() bool                { return false }
func (m *memoryFile) Sys() any                   { return nil }
