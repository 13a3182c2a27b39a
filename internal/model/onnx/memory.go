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

// touch leaves the heap with so many megabytes free and in memory.
static void touch(int megabytes) {
	volatile char *block = megabytes > 0 ? malloc(1 << 20) : NULL;
	if (block == NULL) return;
	for (int i = 0; i < 1 << 20; i += 4096) block[i] = 0;
	touch(megabytes - 1);
	free((void *)block);
}
#else
static void trim(void) {}
static void touch(int megabytes) {}
#endif
*/
import "C"

import (
	"runtime/debug"
	"sync"
	"time"
)

const (
	heavyWork   = 10 * time.Millisecond // far longer than a step of speech detection
	restTime    = 2 * time.Second
	longestHold = 30 * time.Second // work that never stops must not keep the memory of its largest input
	turnMemory  = 32               // megabytes of tensors in an ordinary turn
)

var heap struct {
	sync.Mutex
	tidying *time.Timer // nil while no memory is held
	since   time.Time
}

// hold keeps freed memory until the models have rested, and reports whether none was held.
func hold() (wasTidy bool) {
	heap.Lock()
	defer heap.Unlock()
	if heap.tidying == nil {
		heap.tidying, heap.since = time.AfterFunc(restTime, tidy), time.Now()
		return true
	}
	if time.Since(heap.since) < longestHold && heap.tidying.Stop() {
		heap.tidying.Reset(restTime)
	}
	return false
}

func tidy() {
	heap.Lock()
	heap.tidying = nil
	heap.Unlock()
	debug.FreeOSMemory()
	C.trim()
}

// working returns a function to call when the work is over.
func working() (done func()) {
	began := time.Now()
	return func() {
		if time.Since(began) > heavyWork {
			hold()
		}
	}
}

// Expect says that runs are coming, so that their memory is taken from the system before anyone waits. It does not block.
func Expect() {
	if hold() {
		go func() { C.touch(turnMemory) }()
	}
}
