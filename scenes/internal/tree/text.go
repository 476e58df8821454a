package tree

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// encodingOf tells the encodings apart as YAML does: by the byte order mark, or
// else by the zeros around the first character. It is nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case len(data) < 2:
		return nil
	case starts("\x00\x00"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case starts("\xff\xfe\x00\x00"), bytes.HasPrefix(data[1:], []byte{0, 0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xfe\xff"), data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case starts("\xff\xfe"), data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	return nil
}

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	pastedSpace = regexp.MustCompile("(?m)^[- \u00a0]+|[:,][ \u00a0]+")
)

// plainSpaces undoes the no-break spaces of text that was copied from a web page,
// where they indent a line or follow a mark.
func plainSpaces(text string) string {
	if !strings.Contains(text, "\u00a0") {
		return text
	}
	return pastedSpace.ReplaceAllStringFunc(text, func(run string) string { return strings.ReplaceAll(run, "\u00a0", " ") })
}

// readText gives a file as UTF-8 with plain line ends.
func readText(file string, data []byte, problems *Problems) (string, bool) {
	if wide := encodingOf(data); wide != nil {
		if narrow, err := wide.NewDecoder().Bytes(data); err == nil {
			data = narrow
		}
	}
	text := lineEnds.Replace(strings.TrimPrefix(string(data), "\ufeff"))
	at := Place{File: file, Line: 1, Column: 1}
	for i, r := range text {
		switch {
		case r == '\n':
			at.Line, at.Column = at.Line+1, 0
		case r < ' ' && r != '\t':
			problems.Add(at, "", "this is not text: it holds the control character %U; a scene is a YAML or JSON file", r)
			return "", false
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd"):
			problems.Add(at, "", "the byte 0x%X is not UTF-8; save the file with the UTF-8 or UTF-16 encoding", text[i])
			return "", false
		}
		at.Column++
	}
	return plainSpaces(text), true
}
