package service

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/sotto/sotto/internal/home"
)

// A Report carries the set-up link from the daemon to whoever installs it, and keeps it out of the log.
// The installer makes an empty file and holds it open; the daemon removes its name before writing to it.
type Report struct{ *os.File }

func reportFile(h home.Home) string { return filepath.Join(filepath.Dir(h.ConfigFile), "start-report") }

func awaitReport(h home.Home, uid, gid int) (*Report, error) {
	_ = os.Remove(reportFile(h)) // if it stays, creating fails and says so
	file, err := create(reportFile(h), uid, gid)
	return &Report{file}, err
}

// create makes a private file for a user. It follows no link that the user may have left in its place.
func create(path string, uid, gid int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Chown(uid, gid); err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	return file, nil
}

// Close leaves nothing for a later start to write to.
func (r *Report) Close() error {
	err := os.Remove(r.Name())
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return errors.Join(err, r.Truncate(0), r.File.Close())
}

// TakeReport gives the daemon the file that an installer is reading. It fails if nobody waits.
func TakeReport(h home.Home) (*os.File, error) {
	file, err := os.OpenFile(reportFile(h), os.O_WRONLY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
