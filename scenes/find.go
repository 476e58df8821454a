package scenes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/internal/suggest"
)

// Find lists the scenes under some paths, for [Load]. A path is a file, the name of
// a built-in scene, or a folder, which is searched for .yaml, .yml and .json files
// in order of name. It skips files whose names start with "_" and, in folders,
// hidden files and folders and *.schema.json. Finding nothing is an error.
func Find(paths ...string) (found []string, err error) {
	seen := map[string]bool{}
	add := func(file string) {
		if clean := filepath.Clean(file); !seen[clean] && !strings.HasPrefix(filepath.Base(file), "_") {
			seen[clean], found = true, append(found, file)
		}
	}
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err == nil && info.IsDir():
			if err := walk(path, add); err != nil {
				return nil, fmt.Errorf("searching %s: %w", path, err)
			}
		case err == nil, slices.Contains(catalogueNames(), path):
			add(path)
		default:
			return nil, notFound(path, err)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("there are no scenes in %s; a scene is a .yaml, .yml or .json file whose name does not start with _",
			strings.Join(paths, ", "))
	}
	return found, nil
}

func walk(folder string, add func(file string)) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(name, "."), strings.HasSuffix(name, ".schema.json"):
		case entry.IsDir():
			err = errors.Join(err, walk(path, add))
		case slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)):
			add(path)
		}
	}
	return err
}

func notFound(path string, cause error) error {
	if !errors.Is(cause, fs.ErrNotExist) {
		return cause
	}
	remedy := "hoverkit scenes lists the built-in ones"
	if _, err := os.Stat(path + ".yaml"); err == nil {
		remedy = fmt.Sprintf("did you mean %q?", path+".yaml")
	} else if nearest := suggest.Nearest(path, catalogueNames()); nearest != "" {
		remedy = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Errorf("%s: %w, and no built-in scene has that name; %s", path, fs.ErrNotExist, remedy)
}
