package backup

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
)

// Write records that a backup is made, and writes the home as of one moment, with its key. The daemon may be running.
func Write(ctx context.Context, w io.Writer, p Passphrase, h home.Home, s *store.Store, now time.Time) error {
	if _, err := s.Append(ctx, store.Entry{Time: now, Kind: store.KindBackup}); err != nil {
		return err
	}
	return s.WithCopy(ctx, func(dir string) error { return writeHome(w, p, h, s.KeyText(), dir, now) })
}

func writeHome(w io.Writer, p Passphrase, h home.Home, key []byte, dir string, now time.Time) error {
	a, err := newArchive(w, p, now)
	if err != nil {
		return err
	}
	if err := a.addBytes(keyEntry, key); err != nil {
		return err
	}
	for _, file := range ownersFiles(h) {
		text, err := os.ReadFile(file.path)
		if err == nil {
			err = a.addBytes(file.entry, text)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err = eachFile(dir, ".", func(name string, size int64, content io.Reader) error { return a.add(dataPrefix+name, size, content) })
	if err != nil {
		return err
	}
	return a.finish()
}

// WriteMember writes one member's export, and nothing of the home.
func WriteMember(w io.Writer, p Passphrase, e personal.Export) error {
	a, err := newArchive(w, p, e.Made)
	if err == nil {
		err = a.addJSON(memberEntry, e)
	}
	if err != nil {
		return err
	}
	return a.finish()
}

type ownersFile struct{ entry, path string }

func ownersFiles(h home.Home) []ownersFile {
	return []ownersFile{{configEntry, h.ConfigFile}, {policyEntry, h.PolicyFile}}
}

// eachFile reads the file at root within dir, or every file under it.
func eachFile(dir, root string, use func(name string, size int64, content io.Reader) error) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		info, err := file.Stat()
		if err == nil {
			err = use(name, info.Size(), file)
		}
		return errors.Join(err, file.Close())
	})
}
