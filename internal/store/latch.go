package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A latch holds something off. It is an empty file, so it can be set on a full disk and beside a locked database.
func (s *Store) latchPath(name string) string {
	return filepath.Join(s.dir, fmt.Sprintf("off-%.12x", s.keys.hash("latch", []byte(name))))
}

// Latch sets or lifts a latch, durably.
func (s *Store) Latch(name string, set bool) error {
	var err error
	if set {
		err = os.WriteFile(s.latchPath(name), nil, 0o600)
	} else if err = os.Remove(s.latchPath(name)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return syncPath(s.dir)
}

// Latched is also true if it cannot tell.
func (s *Store) Latched(name string) bool {
	_, err := os.Lstat(s.latchPath(name))
	return !errors.Is(err, fs.ErrNotExist)
}
