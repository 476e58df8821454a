package tune

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// YAML lays PATH=VALUE pairs out as they stand in a scene file.
func YAML(overrides []string) string {
	var text strings.Builder
	var open []string
	for _, override := range slices.Sorted(slices.Values(overrides)) {
		path, value, _ := strings.Cut(override, "=")
		keys := strings.Split(path, ".")
		inList := len(keys) > 2 && slices.Contains([]string{"bodies", "crafts", "volumes"}, keys[0])
		shared := 0
		for shared < min(len(open), len(keys)-1) && open[shared] == keys[shared] {
			shared++
		}
		for depth := shared; depth < len(keys); depth++ {
			indent, key := strings.Repeat("  ", depth), plain(keys[depth])
			switch {
			case depth == len(keys)-1:
				fmt.Fprintf(&text, "%s%s: %s\n", indent, key, value)
			case depth == 1 && inList:
				fmt.Fprintf(&text, "%s- name: %s\n", indent, key)
			default:
				fmt.Fprintf(&text, "%s%s:\n", indent, key)
			}
		}
		open = keys
	}
	return text.String()
}

var word = regexp.MustCompile(`^\pL[\pL\pN_-]*$`)

func plain(key string) string {
	if word.MatchString(key) {
		return key
	}
	return strconv.Quote(key)
}
