package matter

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/document"
	"github.com/sotto/sotto/internal/store"
)

// edition is part of every stamp and sum. Raise it when pages, passages or meanings come out differently.
const edition = 1

// A file this fresh could be written again without its time changing, on the coarsest file systems.
const settleTime = 2 * time.Second

var errLink = errors.New("it is a link, and links are not followed")

// A file is one of the folder's, as it was listed.
type file struct {
	path, stamp string // without a stamp, it is looked into every time
	refusal     error
}

// look reads the files that are new or changed, and forgets those that have gone. It tells how long listing them took.
func (x *Index) look(ctx context.Context) (listing time.Duration, err error) {
	began := time.Now()
	root, err := os.OpenRoot(x.folder) // nothing opened through it can be outside it
	var files map[string]file
	if err == nil {
		defer func() { _ = root.Close() }()
		files, err = list(ctx, root)
	}
	if err != nil { // the store keeps its copy, for when a disk is mounted again
		x.change(func() { clear(x.entries) })
		x.loaded = false
		return time.Since(began), fmt.Errorf("matter.folder: %w", nameless(err))
	}
	listing = time.Since(began)
	bySum := map[string]*entry{}
	for _, e := range x.snapshot() {
		bySum[e.Sum] = e
		if _, there := files[e.Name]; !there {
			x.change(func() { delete(x.entries, e.Name) })
			if err := x.store.DeleteDocument(ctx, e.Name); err != nil {
				x.loaded = false
				return listing, err
			}
		}
	}
	for name, f := range files {
		if old := x.entries[name]; old == nil || f.stamp == "" || old.Stamp != f.stamp {
			if err := x.update(ctx, name, read(ctx, root, f, bySum), bySum); err != nil {
				return listing, err
			}
		}
	}
	return listing, nil
}

func (x *Index) update(ctx context.Context, name string, d store.Document, bySum map[string]*entry) error {
	d.Folder, d.Name = x.folder, name
	old := x.entries[name]
	switch earlier := cmp.Or(bySum[d.Sum], old); {
	case ctx.Err() != nil:
		return ctx.Err()
	case old != nil && old.Sum == d.Sum && old.Skipped == d.Skipped:
		if old.Stamp == d.Stamp {
			return nil
		}
		d.Meanings = old.Meanings
	case earlier != nil && earlier.Meanings != nil && strings.HasPrefix(earlier.Sum, fmt.Sprint(edition, " ")):
		for i, text := range earlier.texts() {
			x.known[text] = earlier.Meanings[i*dimensions:][:dimensions]
		}
	}
	return x.put(ctx, newEntry(d))
}

// list leaves out hidden files and Word's lock files.
func list(ctx context.Context, root *os.Root) (map[string]file, error) {
	files := map[string]file{}
	return files, fs.WalkDir(root.FS(), ".", func(name string, d fs.DirEntry, err error) error {
		if name == "." || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		hidden := strings.HasPrefix(d.Name(), ".") || strings.HasPrefix(d.Name(), "~$")
		f := file{path: name, refusal: err}
		switch {
		case hidden && d.IsDir():
			return fs.SkipDir
		case hidden, err == nil && d.IsDir():
			return nil
		case err != nil:
		case d.Type()&fs.ModeSymlink != 0:
			f.refusal = errLink
		case !d.Type().IsRegular() || !document.Readable(name):
			f.refusal = document.ErrFormat
		default:
			f.stamp, f.refusal = stamp(d)
		}
		files[strings.ToValidUTF8(name, "?")] = f
		return nil
	})
}

func stamp(d fs.DirEntry) (string, error) {
	info, err := d.Info()
	switch {
	case err != nil:
		return "", err
	case info.Size() > document.MaxBytes:
		return "", document.ErrTooLarge
	case time.Since(info.ModTime()).Abs() < settleTime:
		return "", nil
	}
	return fmt.Sprint(edition, info.Size(), info.ModTime().UnixNano(), info.Mode(), info.Sys().(*syscall.Stat_t).Ino), nil
}

// read parses a file, unless its content is that of a known document, as after renaming.
func read(ctx context.Context, root *os.Root, f file, bySum map[string]*entry) store.Document {
	if f.refusal != nil {
		return refused(f.refusal)
	}
	opened, err := root.OpenFile(f.path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // it may have become a pipe
	if err != nil {
		return refused(err)
	}
	defer func() { _ = opened.Close() }()
	content := sha256.New()
	if _, err := io.Copy(content, io.NewSectionReader(opened, 0, document.MaxBytes)); err != nil {
		return refused(err)
	}
	d := store.Document{Stamp: f.stamp, Sum: fmt.Sprintf("%d %s %x", edition, path.Ext(f.path), content.Sum(nil))}
	if same := bySum[d.Sum]; same != nil {
		d.Pages, d.Skipped = same.Pages, same.Skipped
	} else if d.Pages, err = document.Read(ctx, opened); errors.As(err, new(*fs.PathError)) {
		return refused(err)
	} else if err != nil {
		d.Skipped = err.Error()
	}
	return d
}

// refused has no stamp, so the file is tried again.
func refused(why error) store.Document { return store.Document{Skipped: nameless(why).Error()} }

func nameless(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("it cannot be opened (%w)", failure.Err)
	}
	return err
}
