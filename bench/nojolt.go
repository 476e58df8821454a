//go:build !jolt || !cgo

package main

var plainJolt []contender
