package atomicfile

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func content(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestOnlyCommitReplacesTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, Write("out", []byte("old")))
	for _, commit := range []bool{false, true} {
		file, err := Create("out")
		require.NoError(t, err)
		_, _ = file.WriteString("new")
		require.NoError(t, file.Flush())
		assert.Equal(t, "old", content(t, "out"))
		if commit {
			require.NoError(t, file.Commit())
		}
		file.Discard()
		entries, err := os.ReadDir(".")
		require.NoError(t, err)
		assert.Len(t, entries, 1)
	}
	assert.Equal(t, "new", content(t, "out"))
}

func TestALinkIsWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("target", nil, 0o600))
	if err := os.Symlink("target", "link"); err != nil {
		t.Skip(err)
	}
	require.NoError(t, Write("link", []byte("new")))
	assert.Equal(t, "new", content(t, "target"))
}

func TestErrorsNameTheDestination(t *testing.T) {
	t.Chdir(t.TempDir())
	require.ErrorContains(t, Write("missing/out", nil), "cannot write missing/out: ")
	assert.ErrorContains(t, Write(".", nil), "folder")
}
