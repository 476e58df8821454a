//go:build jolt && cgo

package main

import "github.com/hoverkit/hoverkit/bench/internal/plainjolt"

var plainJolt = []contender{
	{name: "plain-jolt", title: "Plain C++ Jolt", plain: plainjolt.Jolt},
}
