package markdown

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRewriteReplacesOnlyTheMeasuredPart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	require.NoError(t, os.WriteFile(path, []byte("above\n"+begin+"\nold\n"+end+"\nbelow\n"), 0o600))
	page, err := ReadPage(path)
	require.NoError(t, err)
	require.NoError(t, page.Rewrite(Table{{"a", "b"}, {"3 µs", ""}}.String()))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "above\n"+begin+"\n| a    | b |\n|------|---|\n| 3 µs |   |\n"+end+"\nbelow\n", string(text))
}

func TestReadPageNeedsTheMarkers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	require.NoError(t, os.WriteFile(path, []byte(end+begin), 0o600))
	_, err := ReadPage(path)
	assert.ErrorContains(t, err, "needs the lines")
}
