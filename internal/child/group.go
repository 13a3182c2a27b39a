// Package child keeps the programs that Sotto starts from outliving it.
package child

import (
	"os/exec"
	"syscall"
)

// Group starts a process group that ends when this process does, however it dies, and then removes dir. Its leader
// waits for a pipe from here to close: macOS has no signal for a parent's death, and Linux's follows the thread.
func Group(dir string) (group int, end func(), err error) {
	watchdog := exec.Command("/bin/sh", "-c", `read -r _; rm -rf -- "$1"; kill -s KILL -- "-$$"`, "sotto-watchdog", dir)
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := watchdog.StdinPipe()
	if err != nil {
		return 0, nil, err
	}
	if err := watchdog.Start(); err != nil {
		return 0, nil, err
	}
	return watchdog.Process.Pid, func() {
		_ = pipe.Close()
		_ = watchdog.Wait()
	}, nil
}
