package mesh_test

import (
	"os"
	"path/filepath"
	"testing"
)

// publicFile finds data that is not ours to distribute, beside the repository.
func publicFile(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the public data is not at %s", path)
	}
	return path
}
