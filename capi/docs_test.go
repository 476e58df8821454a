//go:build cgo

package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheManualsExamplesCompile(t *testing.T) {
	manual, err := os.ReadFile("../docs/native.md")
	require.NoError(t, err)
	var functions []string
	for i, block := range regexp.MustCompile("(?s)```c\r?\n(.*?)```").FindAllSubmatch(manual, -1) {
		functions = append(functions, fmt.Sprintf("void example%d(hoverkit_world world, double frame_seconds) {{\n%s}}", i, block[1]))
	}
	require.NotEmpty(t, functions)
	compile(t, ".", strings.Join(functions, "\n"), "-fsyntax-only")
}
