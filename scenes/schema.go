package scenes

import (
	"encoding/json"

	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
)

// Schema gives the JSON Schema of scene files, with which an editor can complete
// and check their keys. It cannot see files or names, so [Load] finds more.
func Schema() []byte {
	schema := decode.Schema(format.Type())
	schema["title"] = "Hoverkit scene"
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(err) // it depends on no input
	}
	return append(text, '\n')
}
