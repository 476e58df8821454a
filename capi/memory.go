package main

// #include "binding.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"
)

// need refuses a null pointer.
func need[T any](pointer *T, name string) *T {
	if pointer == nil {
		refuse("%s is NULL", name)
	}
	return pointer
}

// array views the caller's elements, for the length of the call.
func array[T any](first *T, count C.size_t, name string) []T {
	switch {
	case count == 0:
		return nil
	case count > math.MaxInt32:
		refuse("%s has %d elements, which is too many", name, count)
	}
	return unsafe.Slice(need(first, name), count)
}

// records views the caller's array of a struct that starts with its size. The caller may
// have been compiled against an older or a newer header, so that size need not be ours.
type records[T any] struct {
	bytes []byte
	size  int
	name  string
}

const (
	sizeField = int(unsafe.Sizeof(C.size_t(0)))
	maxRecord = 4096 // far above any real size, to catch one that was never set
)

func recordsAt[T any](first *T, count C.size_t, name string) records[T] {
	if len(array((*byte)(unsafe.Pointer(first)), count, name)) == 0 {
		return records[T]{}
	}
	size := *(*C.size_t)(unsafe.Pointer(first))
	if size == 0 || size > maxRecord || int(size)%sizeField != 0 {
		refuse("%s has a size of %d: set it to the size of its struct, as HOVERKIT_INIT does", name, size)
	}
	return records[T]{unsafe.Slice((*byte)(unsafe.Pointer(first)), size*count), int(size), name}
}

func recordAt[T any](pointer *T, name string) records[T] { return recordsAt(pointer, 1, name) }

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// get reads an element. The fields that the caller's struct lacks keep their defaults.
func (r records[T]) get(index int, defaults T) T {
	theirs := r.bytes[index*r.size:][:r.size]
	for _, unknown := range theirs[copy(bytesOf(&defaults), theirs):] {
		if unknown != 0 {
			refuse("%s sets a field that Hoverkit %s does not have", r.name, C.GoString(version))
		}
	}
	return defaults
}

// all reads every element, with zero for defaults. Where the caller's struct is ours it
// copies nothing, and the result is good only for the length of the call.
func (r records[T]) all() (elements []T) {
	var zero T
	switch r.size {
	case 0:
		return nil
	case len(bytesOf(&zero)):
		return unsafe.Slice(cast[T](&r.bytes[0]), len(r.bytes)/r.size)
	}
	for i := range len(r.bytes) / r.size {
		elements = append(elements, r.get(i, zero))
	}
	return elements
}

// set writes an element. The fields that our struct lacks become zero.
func (r records[T]) set(index int, value T) {
	*(*C.size_t)(unsafe.Pointer(&value)) = C.size_t(r.size)
	theirs := r.bytes[index*r.size:][:r.size]
	if copied := copy(theirs, bytesOf(&value)); copied < r.size {
		clear(theirs[copied:])
	}
}

func read[T any](pointer *T, name string, defaults T) T {
	return recordAt(pointer, name).get(0, defaults)
}

func readOptional[T any](pointer *T, name string, defaults T) T {
	if pointer == nil {
		return defaults
	}
	return read(pointer, name, defaults)
}

// write is the whole of a call that fills one struct from no object.
func write[T any](pointer *T, name string, value T) status {
	return guard(func() error {
		recordAt(pointer, name).set(0, value)
		return nil
	})
}

// list is where the caller wants a list: the last three arguments of its call.
type list[T any] struct {
	items    *T
	capacity C.size_t
	count    *C.size_t
}

func into[T any](items *T, capacity C.size_t, count *C.size_t) list[T] {
	return list[T]{items, capacity, need(count, "count")}
}

// finish reports the length of the whole list.
func (l list[T]) finish(length int) error {
	*l.count = C.size_t(length)
	if l.items != nil && *l.count > l.capacity {
		return fmt.Errorf("%w: it holds %d, and the list has %d", errCapacity, l.capacity, length)
	}
	return nil
}

// putRecords fills a list of structs that start with their size.
func putRecords[T, S any](l list[T], from []S, convert func(*S) T) error {
	out := recordsAt(l.items, l.capacity, "the list's array")
	for i := range min(len(from), int(l.capacity)) {
		out.set(i, convert(&from[i]))
	}
	return l.finish(len(from))
}

// putValues fills a list of a type that never grows.
func putValues[T, S any](l list[T], from []S, convert func(S) T) error {
	out := array(l.items, l.capacity, "the list's array")
	for i := range min(len(from), len(out)) {
		out[i] = convert(from[i])
	}
	return l.finish(len(from))
}

func putBytes(l list[C.uint8_t], data []byte, err error) error {
	if err != nil {
		return err
	}
	copy(array((*byte)(l.items), l.capacity, "bytes"), data)
	return l.finish(len(data))
}

func goString(text *C.char, name string) string { return C.GoString(need(text, name)) }

func goStrings(first **C.char, count C.size_t, name string) (texts []string) {
	for _, text := range array(first, count, name) {
		texts = append(texts, goString(text, "one of "+name))
	}
	return texts
}

// loans holds the C copies of strings that the caller has been given, since no Go pointer
// may leave. The zero value is ready.
type loans struct {
	texts map[string]*C.char
	lists []unsafe.Pointer
}

var noText = C.CString("")

func (l *loans) text(text string) *C.char {
	if text == "" {
		return noText
	}
	if l.texts == nil {
		l.texts = map[string]*C.char{}
	}
	if l.texts[text] == nil {
		l.texts[text] = C.CString(text)
	}
	return l.texts[text]
}

func (l *loans) list(texts []string) (**C.char, C.size_t) {
	if len(texts) == 0 {
		return nil, 0
	}
	count := C.size_t(len(texts))
	memory := C.malloc(count * C.size_t(unsafe.Sizeof(noText)))
	l.lists = append(l.lists, memory)
	for i, text := range texts {
		// Stored as a number, so that the collector is not shown what malloc left there.
		unsafe.Slice((*uintptr)(memory), count)[i] = uintptr(unsafe.Pointer(l.text(text)))
	}
	return (**C.char)(memory), count
}

func (l *loans) free() {
	for _, text := range l.texts {
		C.free(unsafe.Pointer(text))
	}
	for _, memory := range l.lists {
		C.free(memory)
	}
	*l = loans{}
}
