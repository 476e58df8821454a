// Package plain runs the benchmark's scenes as a C++ programmer would without
// Hoverkit: on the stock engine, at -O2, with no Go inside the loop.
package plain
