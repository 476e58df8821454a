// Package csvtext keeps spreadsheets from taking users' text for a formula.
package csvtext

import (
	"strconv"
	"strings"
)

// Escape puts an apostrophe before text that could start a formula. It leaves
// numbers alone.
func Escape(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(text, "=+-@'\t\r") == 0 {
		return "'" + text
	}
	return text
}

// Unescape undoes Escape.
func Unescape(cell string) string { return strings.TrimPrefix(cell, "'") }
