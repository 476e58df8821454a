// Command capi is libhoverkit: the C interface that hoverkit.h declares. The top-level
// CMakeLists.txt builds it, and docs/native.md describes it.
//
// Each exported function checks its arguments, locks the object that its handle names
// and calls the Go API. The build tag noengine leaves the engines out.
package main

func main() {}
