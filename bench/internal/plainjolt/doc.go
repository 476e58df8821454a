// Package plainjolt is package plain's loop on stock Jolt. It stands apart so
// that Jolt's compiler flags do not reach the Bullet loop.
package plainjolt
