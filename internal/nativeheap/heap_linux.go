package nativeheap

/*
#include <malloc.h>

static size_t heap_in_use(void) {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
	struct mallinfo2 heap = mallinfo2();
	return heap.uordblks + heap.hblkhd;
#else
	return 0;
#endif
}
*/
import "C"

// InUse is the bytes that C holds, or 0 if that cannot be told.
func InUse() int { return int(C.heap_in_use()) }
