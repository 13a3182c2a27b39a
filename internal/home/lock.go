package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// ErrRunning means that another process holds the home.
var ErrRunning = errors.New("another sotto is running on this home: stop it first")

// Lock claims the data folder for this process, and makes it and the socket's folder.
// The system lets go if the process dies.
func (h Home) Lock() (unlock func(), err error) {
	for _, dir := range []string{h.DataDir, filepath.Dir(h.Socket)} {
		if err := PrivateDir(dir); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(filepath.Join(h.DataDir, "lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = file.Close() }
	switch err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); {
	case errors.Is(err, syscall.EWOULDBLOCK):
		unlock()
		return nil, ErrRunning
	case err != nil:
		unlock()
		return nil, fmt.Errorf("lock %s: %w", h.DataDir, err)
	}
	return unlock, nil
}

// PrivateDir makes sure that dir is a folder that only this user can enter.
func PrivateDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// In a shared place such as /tmp, somebody else may have put a folder or a link there first.
	for _, stat := range []func(string) (os.FileInfo, error){os.Lstat, os.Stat} {
		info, err := stat(dir)
		if err != nil {
			return err
		}
		if owner, ok := info.Sys().(*syscall.Stat_t); !ok || int(owner.Uid) != os.Getuid() {
			return fmt.Errorf("%s belongs to another user", dir)
		}
	}
	return os.Chmod(dir, 0o700)
}
