// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File gathers what is written beside its destination until Commit.
type File struct {
	*bufio.Writer
	file      *os.File
	path      string
	temporary string // empty for a device or pipe, which is written in place
}

// Create fails at once if path cannot be written, and leaves it alone until
// Commit. Defer Discard.
func Create(path string) (*File, error) {
	f := &File{path: path}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("cannot write %s: it is a folder", path)
	case err == nil && !info.Mode().IsRegular():
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	default:
		err = f.openTemporary(info)
	}
	if err != nil {
		return nil, f.explain(err)
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

// openTemporary keeps the links to an existing file, and its permissions.
func (f *File) openTemporary(existing fs.FileInfo) (err error) {
	mode := fs.FileMode(0o666)
	if existing != nil {
		mode = existing.Mode().Perm()
		if target, err := filepath.EvalSymlinks(f.path); err == nil {
			f.path = target
		}
	}
	f.temporary = filepath.Join(filepath.Dir(f.path), ".hoverkit-"+rand.Text()[:12]+".tmp")
	f.file, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return err
}

// Commit puts the file in place, or reports the first failed write.
func (f *File) Commit() error {
	defer f.Discard()
	err := f.Flush()
	if err == nil && f.temporary != "" {
		err = f.file.Sync()
	}
	if err == nil {
		err = f.file.Close()
	}
	if err == nil && f.temporary != "" {
		err = os.Rename(f.temporary, f.path)
	}
	return f.explain(err)
}

// Discard drops whatever was not committed.
func (f *File) Discard() {
	_ = f.file.Close() // already closed after Commit
	if f.temporary != "" {
		_ = os.Remove(f.temporary)
	}
}

// explain names the destination in place of the temporary file.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	_, _ = f.Write(data) // Commit reports it
	return f.Commit()
}
