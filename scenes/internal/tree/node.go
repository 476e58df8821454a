// Package tree reads YAML and JSON into immutable nodes that remember where
// they were written.
package tree

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Kind is the form of a Node.
type Kind uint8

// The kinds of Node. A scalar's kind follows YAML 1.2's core schema.
const (
	Null Kind = iota
	Bool
	Number
	Text
	List
	Map
)

// Place is a position in a file. Line and Column count from 1, and are 0 if unknown.
type Place struct {
	File         string
	Line, Column int
}

// Node is one value. Nodes are shared between aliases and scenes: never change one.
type Node struct {
	Place
	Kind    Kind
	Text    string  // of a scalar, as written but without quotes
	Number  float64 // of a Number
	Items   []*Node // of a List
	Entries []Entry // of a Map, in the file's order
}

// Entry is one key of a map, with the key's own place.
type Entry struct {
	Place
	Key   string
	Value *Node
}

// Get gives the value of a key. It is nil if there is none, or if n is nil.
func (n *Node) Get(key string) *Node {
	if i := n.index(key); i >= 0 {
		return n.Entries[i].Value
	}
	return nil
}

// Has reports whether a map has a key.
func (n *Node) Has(key string) bool { return n.index(key) >= 0 }

// Size counts the values in n, itself included.
func (n *Node) Size() int {
	size := 1
	for _, item := range n.Items {
		size += item.Size()
	}
	for _, entry := range n.Entries {
		size += entry.Value.Size()
	}
	return size
}

func (n *Node) index(key string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.Entries, func(e Entry) bool { return e.Key == key })
}

// PlaceOf gives the place of a key, or of n itself if it lacks that key.
func (n *Node) PlaceOf(key string) Place {
	if i := n.index(key); i >= 0 {
		return n.Entries[i].Place
	}
	return n.Place
}

// With gives a copy of a map with one entry set.
func (n *Node) With(entry Entry) *Node {
	changed := *n
	changed.Entries = slices.Clone(n.Entries)
	if i := n.index(entry.Key); i >= 0 {
		changed.Entries[i] = entry
	} else {
		changed.Entries = append(changed.Entries, entry)
	}
	return &changed
}

// Without gives a copy of a map that lacks a key.
func (n *Node) Without(key string) *Node {
	changed := *n
	changed.Entries = slices.DeleteFunc(slices.Clone(n.Entries), func(e Entry) bool { return e.Key == key })
	return &changed
}

// WithItem gives a copy of a list with one item replaced.
func (n *Node) WithItem(i int, item *Node) *Node {
	changed := *n
	changed.Items = slices.Clone(n.Items)
	changed.Items[i] = item
	return &changed
}

// Describe names the value for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case Null:
		return "nothing"
	case List:
		return fmt.Sprintf("a list of %d", len(n.Items))
	case Map:
		return "a map"
	case Text:
		return fmt.Sprintf("%.60q", n.Text)
	default:
		return fmt.Sprintf("%.60s", n.Text)
	}
}

var decimal = regexp.MustCompile(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)

// Scalar reads a value that was written without quotes.
func Scalar(text string, at Place) *Node {
	n := &Node{Place: at, Kind: Number, Text: text}
	switch text {
	case "", "~", "null", "Null", "NULL":
		n.Kind = Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		n.Kind = Bool
	case ".inf", ".Inf", ".INF", "+.inf", "-.inf", "-.Inf", "-.INF", ".nan", ".NaN", ".NAN":
		n.Number = math.NaN() // no key takes any of them
	default:
		if decimal.MatchString(text) {
			n.Number, _ = strconv.ParseFloat(text, 64) // overflow gives infinity, which no key takes
		} else if whole, ok := prefixedInteger(text); ok {
			n.Number = float64(whole)
		} else {
			n.Kind = Text
		}
	}
	return n
}

func prefixedInteger(text string) (uint64, bool) {
	if !strings.HasPrefix(text, "0x") && !strings.HasPrefix(text, "0o") {
		return 0, false
	}
	whole, err := strconv.ParseUint(text, 0, 64)
	return whole, err == nil
}
