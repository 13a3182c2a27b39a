// Package confine runs a test again in a process of its own, where it may run out of memory or time and harm nothing.
package confine

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const variable = "SOTTO_CONFINED_TEST"

// Inside reports whether this is the process that Command made for the test.
func Inside(t *testing.T) bool { return os.Getenv(variable) == t.Name() }

// Command runs this one test again.
func Command(t *testing.T) *exec.Cmd {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	levels := strings.Split(t.Name(), "/")
	for i, name := range levels {
		levels[i] = "^" + regexp.QuoteMeta(name) + "$"
	}
	child := exec.CommandContext(t.Context(), program, "-test.v", "-test.run="+strings.Join(levels, "/"))
	child.Env = append(os.Environ(), variable+"="+t.Name())
	return child
}

// Passed reads the output of Command, whose exit status would be 0 for a test that was skipped or never found.
func Passed(t *testing.T, output []byte) bool {
	return strings.Contains(string(output), "--- PASS: "+t.Name()+" (")
}

// Long reports whether the limits that cost much to reach are to be reached too, as by `make limits`.
func Long() bool { return os.Getenv("SOTTO_LONG") != "" }

// A Cap is the most that a process may use. Time is the processor's, so a busy machine changes little.
type Cap struct{ MiB, Seconds uint64 }

// Run runs a subtest under the cap. Only Linux caps memory, and the race detector needs both caps lifted.
func (c Cap) Run(t *testing.T, name string, test func(t *testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Helper()
		if Inside(t) {
			if err := c.impose(); err != nil {
				t.Fatal(err)
			}
			test(t)
		} else if err := c.try(t); err != nil {
			t.Error(err)
		}
	})
}

func (c Cap) try(t *testing.T) error {
	child := Command(t)
	// Each thread's stack counts as memory, and garbage is collected before it can fill the rest.
	child.Env = append(child.Env, "GOMAXPROCS=2", fmt.Sprintf("GOMEMLIMIT=%dMiB", c.MiB/2))
	output, err := child.CombinedOutput()
	if child.ProcessState == nil {
		return err
	}
	used := child.ProcessState.UserTime() + child.ProcessState.SystemTime()
	if err != nil || !Passed(t, output) {
		return fmt.Errorf("under a cap of %d MiB and %d s: %v after %v\n%.2000s", c.MiB, c.Seconds, child.ProcessState, used, output)
	}
	t.Logf("%v of processor time", used)
	return nil
}

func (c Cap) impose() error {
	if racing {
		return nil
	}
	if runtime.GOOS == "linux" { // the cap is on what is writable, since Go reserves far more address space than it uses
		if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: c.MiB << 20, Max: c.MiB << 20}); err != nil {
			return err
		}
	}
	return syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: c.Seconds, Max: c.Seconds})
}

// Expect fails unless err names the refusal, or is nil when the refusal is empty.
func Expect(t *testing.T, err error, refusal string) {
	t.Helper()
	if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
		t.Errorf("got %.300v, want the refusal %q", err, refusal)
	}
}
