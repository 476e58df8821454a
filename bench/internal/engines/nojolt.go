//go:build !jolt

package engines

var withJolt []Choice
