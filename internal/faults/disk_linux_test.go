package faults

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/testkit/confine"
)

// smallDisk runs a test again, in a mount namespace of its own, with a folder that holds 8 MB.
func smallDisk(t *testing.T, test func(dir string)) {
	if confine.Inside(t) {
		dir := t.TempDir()
		if err := syscall.Mount("small", dir, "tmpfs", 0, "size=8m"); err != nil {
			testkit.Lacks(t, "this system lets no user mount a disk: %v", err)
		}
		t.Cleanup(func() { check(syscall.Unmount(dir, syscall.MNT_DETACH)) })
		test(dir)
		return
	}
	child := confine.Command(t)
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	switch output, err := child.CombinedOutput(); {
	case err != nil && child.Process != nil:
		t.Fatalf("%v\n%s", err, output)
	case !confine.Passed(t, output):
		testkit.Lacks(t, "it needs a user namespace: %v\n%s", err, output)
	}
}

// fill takes up the rest of a small disk, and returns what frees it.
func fill(t *testing.T, dir string) (free func()) {
	ballast := filepath.Join(dir, "ballast")
	if err := os.WriteFile(ballast, make([]byte, 9<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk did not fill: %v", err)
	}
	return func() { check(os.Remove(ballast)) }
}

func TestSecureGoesOffOnAFullDisk(t *testing.T) {
	t.Parallel()
	newCamera(t) // here too, so that what it lacks is not taken for the lack of a namespace
	smallDisk(t, func(dir string) {
		h := newCamera(t).watchedHousehold(dir)
		h.secureOn()
		fill(t, dir)
		check(h.press(h.anyone, "secure_off"))
		if h.status().Rooms[0].Secure {
			h.fail("Secure is still on")
		}
		h.noted("the disk is full")
	})
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	const wayOut = "the disk is full: free some space"
	smallDisk(t, func(dir string) {
		h := newHousehold(t, dir, noDevices+noChat)
		var free func()
		house := h.refusesYetObeysNo(func() { free = fill(t, dir) }, wayOut)
		free()
		h.recovers(house)

		h.stop()
		free = fill(t, dir)
		h.launch()
		h.await("ended", wayOut)
		h.kill()
		free()
		h.start()
		h.ask("what's on the shopping list?", "figs")
	})
}
