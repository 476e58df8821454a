package scenes_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/scenes"
	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/decode"
	"github.com/hoverkit/hoverkit/scenes/internal/format"
	"github.com/hoverkit/hoverkit/scenes/internal/tree"
	"github.com/hoverkit/hoverkit/scenes/scenetest"
)

var updateDocs = flag.Bool("update", false, "rewrite the generated tables of docs/scenes.md")

const reference = "../docs/scenes.md"

var generated = regexp.MustCompile(`(?s)<!-- (keys|channels): ([\w ]+) -->\n.*?<!-- end -->`)

func TestReferenceTablesAreCurrent(t *testing.T) {
	page, err := os.ReadFile(reference)
	require.NoError(t, err)
	records := map[string]*decode.Type{}
	eachRecord(format.Type(), func(record *decode.Type) { records[record.Name] = record })
	want := generated.ReplaceAllStringFunc(string(page), func(block string) string {
		match := generated.FindStringSubmatch(block)
		table := ""
		if match[1] == "channels" {
			table = channelTable(match[2])
		} else {
			require.Contains(t, records, match[2])
			table = keyTable(records[match[2]])
		}
		return fmt.Sprintf("<!-- %s: %s -->\n%s<!-- end -->", match[1], match[2], table)
	})
	if *updateDocs {
		require.NoError(t, os.WriteFile(reference, []byte(want), 0o666))
		return
	}
	assert.Equal(t, want, string(page), "run: go test ./scenes -run Reference -update")

	for _, record := range records {
		for _, field := range record.Fields {
			if keyName(record, field.Key) != "" && record.Name != "LegPosition" { // that one is in the text
				assert.True(t, strings.Contains(want, field.Doc), "%s.%s is in no table", record.Name, field.Key)
			}
		}
	}
	for _, kind := range hoverdrive.EventKinds() {
		assert.True(t, strings.Contains(want, "`"+kind.String()+"`"), "the event %s is not described", kind)
	}
}

// ownSection lists the records that have a table of their own. The keys of any other
// follow those of its parent.
var ownSection = []string{"Body", "Craft", "Joint", "Volume", "Expect", "Shape", "Input", "Autopilot", "Drive", "Respawn"}

func keyTable(record *decode.Type) string {
	var table strings.Builder
	table.WriteString("| Key | Value | Default | Meaning |\n|---|---|---|---|\n")
	keyRows(&table, record, "", map[*decode.Type]bool{})
	return table.String()
}

func keyRows(table *strings.Builder, t *decode.Type, prefix string, shown map[*decode.Type]bool) {
	for _, field := range t.Fields {
		if t.Name == "Craft" && strings.HasPrefix(keyName(t, field.Key), "Body.") {
			continue
		}
		form, standard := field.Type.Form(), defaultInWords(field.Default)
		if field.Key == "event" {
			form = "an [event](#events)"
		}
		if field.Required {
			standard = "required"
		}
		fmt.Fprintf(table, "| `%s%s` | %s | %s | %s |\n", prefix, field.Key, form, standard, field.Doc)
		if inner := innerRecord(field.Type); inner != nil && !shown[inner] && !slices.Contains(ownSection, inner.Name) &&
			(t.Name == "Body" || field.Key != "position" && field.Key != "rotation") {
			shown[inner] = true
			keyRows(table, inner, prefix+field.Key+".", shown)
		}
	}
}

func innerRecord(t *decode.Type) *decode.Type {
	switch {
	case t.Kind == decode.Record:
		return t
	case t.Kind == decode.Union:
		return innerRecord(t.Fields[len(t.Fields)-1].Type)
	case t.Item != nil:
		return innerRecord(t.Item)
	}
	return nil
}

func defaultInWords(n *tree.Node) string {
	if n == nil {
		return ""
	}
	var items []string
	for _, item := range n.Items {
		items = append(items, item.Text)
	}
	if items != nil {
		return "[" + strings.Join(items, ", ") + "]"
	}
	return n.Text
}

// channelTable gives neighbours with the same meaning one row.
func channelTable(of string) string {
	scope := map[string]channel.Scope{"any body": channel.OfBody, "crafts": channel.OfCraft, "autopilots": channel.OfAutopilot}[of]
	table, names := "| Field | Unit | Meaning |\n|---|---|---|\n", ""
	for i, field := range channel.Fields {
		if field.Scope != scope {
			continue
		}
		if names += "`" + field.Name + "` "; i+1 == len(channel.Fields) || channel.Fields[i+1].Doc != field.Doc {
			table += fmt.Sprintf("| %s| %s | %s |\n", names, field.Unit, field.Doc)
			names = ""
		}
	}
	return table
}

var example = regexp.MustCompile("(?s)```yaml\n(?:# (_\\w+\\.yaml)\n)?(.*?)```")

// TestReferenceExamplesPass runs each example that is a scene, beside those that are parts.
func TestReferenceExamplesPass(t *testing.T) {
	page, err := os.ReadFile(reference)
	require.NoError(t, err)
	files := map[string]string{}
	for i, match := range example.FindAllStringSubmatch(string(page), -1) {
		if match[1] == "" {
			match[1] = "example-" + strconv.Itoa(i) + ".yaml"
		}
		files[match[1]] = match[2]
	}
	inFolder(t, files)
	found, err := scenes.Find(".")
	require.NoError(t, err)
	for _, file := range found {
		scene, err := scenes.Load(file)
		require.NoError(t, err)
		assert.NotEmpty(t, scenetest.Check(t, engine(t), scene).Expect, file)
	}
}
