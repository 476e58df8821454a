package scenes

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/hoverkit/hoverkit/scenes/internal/source"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
)

//go:embed all:catalogue
var embedded embed.FS

// The catalogue is compiled in and tested, so reading it cannot fail.
var (
	catalogue, _ = fs.Sub(embedded, "catalogue")
	disk         = source.Disk{Catalogue: catalogue}
)

// CatalogueEntry is a built-in scene, which [Load] takes by its Name.
type CatalogueEntry struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// Catalogue lists the built-in scenes by name.
func Catalogue() (entries []CatalogueEntry) {
	for _, name := range catalogueNames() {
		text, _ := fs.ReadFile(catalogue, name+".yaml")
		entry := CatalogueEntry{Name: name}
		if description := tree.Parse(name, text, &tree.Problems{}).Get("description"); description != nil {
			entry.Description = strings.Join(strings.Fields(description.Text), " ")
		}
		entries = append(entries, entry)
	}
	return entries
}

func catalogueNames() (names []string) {
	files, _ := fs.Glob(catalogue, "[^_]*.yaml")
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, ".yaml"))
	}
	return names
}

func catalogueFile(name string) string { return source.Builtin + name + ".yaml" }
