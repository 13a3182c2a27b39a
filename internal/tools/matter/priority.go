package matter

import (
	"runtime"
	"syscall"
)

// yieldToOthers lowers the priority of the calling goroutine, whose thread then ends with it.
// If the system refuses, the work is only less polite.
func yieldToOthers() {
	runtime.LockOSThread()
	switch runtime.GOOS {
	case "linux": // where each thread has its own niceness
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, 0, 10)
	case "darwin":
		const thisThread, background = 3, 0x1000 // PRIO_DARWIN_THREAD and PRIO_DARWIN_BG
		_ = syscall.Setpriority(thisThread, 0, background)
	}
}
