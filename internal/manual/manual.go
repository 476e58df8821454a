// Package manual reads the project's own docs, so that tests can try their examples.
package manual

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Pages gives the text of each page by its path from the repository's root.
func Pages(root string) (map[string]string, error) {
	tree := os.DirFS(root)
	paths, err := fs.Glob(tree, "docs/*.md")
	if err != nil {
		return nil, err
	}
	pages := map[string]string{}
	for _, path := range append(paths, "README.md", "CONTRIBUTING.md") {
		text, err := fs.ReadFile(tree, path)
		if err != nil {
			return nil, err
		}
		pages[path] = string(text)
	}
	return pages, nil
}

// Example is a fenced block.
type Example struct {
	Place string // PATH:LINE
	Text  string
}

var fence = regexp.MustCompile("(?ms)^```(\\w*)[^\n]*\n(.*?)^```$")

// Examples lists the blocks in a language, in order of page and line.
func Examples(root, language string) (found []Example, err error) {
	pages, err := Pages(root)
	for _, path := range slices.Sorted(maps.Keys(pages)) {
		text := pages[path]
		for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
			if text[at[2]:at[3]] == language {
				found = append(found, Example{fmt.Sprint(path, ":", 1+strings.Count(text[:at[4]], "\n")), text[at[4]:at[5]]})
			}
		}
	}
	return found, err
}
