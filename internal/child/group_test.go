package child

import (
	"os/exec"
	"syscall"
	"testing"
)

// Ending the group only closes the pipe, which is what the kernel does when this process dies.
func TestWatchdogKillsItsGroupWhenThePipeCloses(t *testing.T) {
	group, end, err := Group(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), "sleep", "10")
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	err = child.Start()
	end()
	if err != nil || child.Wait() == nil {
		t.Errorf("the child was not killed: %v", err)
	}
}
