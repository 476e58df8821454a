//go:build cgo

package cgo

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// fields lists a record's name, offset and type for every number in it. Vectors
// and quaternions, which the two languages spell differently, go by their size.
func fields(record reflect.Type, path string, offset uintptr) []string {
	_, isVector := record.FieldByName("x")
	if _, isQuat := record.FieldByName("W"); isVector || isQuat {
		return []string{fmt.Sprintf("%s at %d: %d bytes", path, offset, record.Size())}
	}
	var list []string
	for i := range record.NumField() {
		field := record.Field(i)
		name := path + "." + strings.ToLower(strings.ReplaceAll(field.Name, "_", ""))
		switch at := offset + field.Offset; field.Type.Kind() {
		case reflect.Struct:
			list = append(list, fields(field.Type, name, at)...)
		case reflect.Array:
			list = append(list, fmt.Sprintf("%s at %d: %d bytes", name, at, field.Type.Size()))
		default:
			list = append(list, fmt.Sprintf("%s at %d: %s", name, at, field.Type.Kind()))
		}
	}
	return list
}

func TestRecordsMatchTheirCTwins(t *testing.T) {
	records, constants := twins()
	for _, pair := range records {
		inGo, inC := reflect.TypeOf(pair[0]), reflect.TypeOf(pair[1])
		assert.Equal(t, inGo.Size(), inC.Size(), inGo.Name())
		assert.Equal(t, fields(inGo, "", 0), fields(inC, "", 0), inGo.Name())
	}
	for i, pair := range constants {
		assert.Equal(t, pair[0], pair[1], "constant %d", i)
	}
}
