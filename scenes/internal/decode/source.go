package decode

import "github.com/hoverkit/hoverkit/scenes/internal/tree"

// Source tells a struct that embeds it where its value was written.
type Source struct {
	Node *tree.Node // nil if it was not written
	Path string     // from the top, as an override would name it
	// Broken means that a problem has been reported within. The keys at fault hold
	// their defaults, so further checks on them would only mislead.
	Broken bool
}

// sourced is any struct that embeds a Source.
type sourced interface{ source() *Source }

func (s *Source) source() *Source { return s }

// Has reports whether a key was written.
func (s Source) Has(key string) bool { return s.Node.Get(key) != nil }

// Given lists those of the keys that were written.
func (s Source) Given(keys ...string) (given []string) {
	for _, key := range keys {
		if s.Has(key) {
			given = append(given, key)
		}
	}
	return given
}

// Report adds a problem with one key or, if key is "", with the whole value.
func (s Source) Report(problems *tree.Problems, key, format string, args ...any) {
	problems.Add(s.Node.PlaceOf(key), Join(s.Path, key), format, args...)
}

// Join extends a path.
func Join(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}
