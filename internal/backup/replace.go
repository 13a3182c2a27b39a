package backup

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
)

// A replacement puts a staged home in the place of the present one. What is there is copied aside rather than moved, so
// that at no moment does the home look new: a start after a crash would offer it to whoever opened the first link.
type replacement struct {
	home, staged home.Home
	files        map[string][]byte
	sameKey      bool
	suffix       string
}

var journals = []string{store.DatabaseFile + "-wal", store.DatabaseFile + "-shm"}

// keep copies aside all that install will replace.
func (r *replacement) keep(report *Report) error {
	r.suffix += "-" + rand.Text()[:4]
	there := slices.DeleteFunc(append([]string{store.DatabaseFile, store.HeadFile, store.IncidentsFolder}, journals...), func(name string) bool {
		_, err := os.Stat(filepath.Join(r.home.DataDir, name))
		return errors.Is(err, fs.ErrNotExist)
	})
	if len(there) > 0 {
		kept := filepath.Join(r.home.DataDir, r.suffix)
		if err := r.copyData(there, kept); err != nil {
			return errors.Join(err, os.RemoveAll(kept))
		}
		report.Kept = append(report.Kept, kept)
	}
	files := ownersFiles(r.home)
	if !r.sameKey {
		files = append(files, ownersFile{keyEntry, r.home.KeyFile})
	}
	for _, file := range files {
		text, err := os.ReadFile(file.path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(text, r.files[file.entry]) {
			continue
		}
		kept := file.path + "." + r.suffix
		if err == nil {
			err = errors.Join(writeBytes(kept, text), syncFolders(filepath.Dir(kept)))
		}
		if err != nil {
			return err
		}
		report.Kept = append(report.Kept, kept)
	}
	return nil
}

func (r *replacement) copyData(roots []string, kept string) error {
	incidents := filepath.Join(kept, store.IncidentsFolder)
	if err := os.MkdirAll(incidents, 0o700); err != nil {
		return err
	}
	for _, root := range roots {
		err := eachFile(r.home.DataDir, root, func(name string, _ int64, content io.Reader) error {
			path := filepath.Join(kept, name)
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), writeNew(path, content))
		})
		if err != nil {
			return err
		}
	}
	return syncFolders(incidents, kept, r.home.DataDir)
}

func (r *replacement) install() error {
	// The old database's journal would be read into the new one.
	for _, name := range append([]string{store.IncidentsFolder}, journals...) {
		if err := os.RemoveAll(filepath.Join(r.home.DataDir, name)); err != nil {
			return err
		}
	}
	if err := syncFolders(r.home.DataDir); err != nil {
		return err
	}
	for _, name := range []string{store.DatabaseFile, store.HeadFile, store.IncidentsFolder} {
		if err := os.Rename(filepath.Join(r.staged.DataDir, name), filepath.Join(r.home.DataDir, name)); err != nil {
			return err
		}
	}
	if !r.sameKey { // a key file comes before the keychain, whose item is left alone
		if err := os.Rename(r.staged.KeyFile, r.home.KeyFile); err != nil {
			return err
		}
	}
	for _, file := range ownersFiles(r.home) {
		var err error
		if text, ok := r.files[file.entry]; ok {
			err = config.WriteFile(file.path, text)
		} else if err = os.Remove(file.path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
	}
	return syncFolders(r.home.DataDir, filepath.Dir(r.home.KeyFile))
}

func writeBytes(path string, content []byte) error { return writeNew(path, bytes.NewReader(content)) }

func syncFolders(paths ...string) error {
	for _, path := range paths {
		if err := store.SyncPath(path); err != nil {
			return err
		}
	}
	return nil
}
