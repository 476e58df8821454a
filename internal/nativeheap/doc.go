// Package nativeheap measures C's heap on Linux, for leak tests, which cannot import C.
package nativeheap
