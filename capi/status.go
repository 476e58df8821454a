package main

// #cgo CFLAGS: -pthread
// #include "binding.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/hoverkit/hoverkit/internal/build"
	"github.com/hoverkit/hoverkit/physics"
)

type status = C.hoverkit_status

var (
	errCapacity = errors.New("the array is too short")
	errStep     = errors.New("the substep failed")
	errInternal = errors.New("internal error")
)

// refusal is a bad argument, on its way from the helper that found it to guard.
type refusal struct{ cause error }

// refuse abandons the call. So that this changes nothing, a call looks at all its
// arguments before it acts.
func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// guard is the boundary: it turns every error and panic into a status and a message.
func guard(work func() error) (result status) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case refusal:
			result = report(thrown.cause)
		default:
			result = report(fmt.Errorf("%w: %v\n%s", errInternal, thrown, debug.Stack()))
		}
	}()
	if err := work(); err != nil {
		return report(err)
	}
	return C.HOVERKIT_OK
}

// report runs on the caller's thread, as all of an exported function does.
func report(err error) status {
	C.hk_keep_error(C.CString(err.Error()))
	switch {
	case errors.Is(err, errInternal), errors.Is(err, physics.ErrClosed):
		return C.HOVERKIT_ERROR_INTERNAL
	case errors.Is(err, errStep):
		return C.HOVERKIT_ERROR_STEP
	case errors.Is(err, physics.ErrStale):
		return C.HOVERKIT_ERROR_HANDLE
	case errors.Is(err, errCapacity):
		return C.HOVERKIT_ERROR_CAPACITY
	case errors.Is(err, errors.ErrUnsupported):
		return C.HOVERKIT_ERROR_UNSUPPORTED
	default:
		return C.HOVERKIT_ERROR_INVALID
	}
}

var version = C.CString(build.Version)

//export hoverkit_version
func hoverkit_version() *C.char { return version }
