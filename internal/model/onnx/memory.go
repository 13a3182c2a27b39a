//go:build cgo

package onnx

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>

// Runs move between threads, each of which would keep a heap of its own. Within a turn,
// freed memory is kept for the next tensor, since fresh pages are slow.
__attribute__((constructor)) static void oneHeap(void) {
	mallopt(M_ARENA_MAX, 1);
	mallopt(M_MMAP_THRESHOLD, 32 << 20);
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

static void trim(void) { malloc_trim(0); }
#else
static void trim(void) {}
#endif
*/
import "C"

import (
	"runtime/debug"
	"sync"
	"time"
)

const (
	heavyWork = 150 * time.Millisecond // longer than the runs of an ordinary turn, whose memory is best kept for the next
	restTime  = 2 * time.Second
)

var tidying = sync.OnceValue(func() *time.Timer {
	return time.AfterFunc(restTime, func() {
		debug.FreeOSMemory()
		C.trim()
	})
})

// working returns a function to call when the work is over. Soon after the last heavy work, its memory goes back to the system.
func working() (done func()) {
	began := time.Now()
	return func() {
		if time.Since(began) > heavyWork {
			tidying().Reset(restTime)
		}
	}
}
