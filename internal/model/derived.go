package model

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	checksumSize = 4
	unusedFor    = 7 * 24 * time.Hour // after which a file gives way to a newer one of its name
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A Derived file is worked out from models and kept in the cache, only to spare a later start that work.
type Derived struct{ name, path string }

// Derived names the file that follows from a recipe and from the sources as they are now.
func (l *Library) Derived(name, recipe string, sources ...File) (Derived, error) {
	key := fmt.Appendf(nil, "%q", recipe)
	for _, f := range sources {
		path, err := l.Path(f)
		if err != nil {
			return Derived{}, err
		}
		info, err := os.Stat(path)
		if err != nil {
			return Derived{}, err
		}
		key = fmt.Appendf(key, " %q %d %d %d", path, info.Size(), info.ModTime().UnixNano(), info.Sys().(*syscall.Stat_t).Ino)
	}
	return Derived{name, filepath.Join(filepath.Dir(l.cache), "derived", fmt.Sprintf("%s.%.8x", name, sha256.Sum256(key)))}, nil
}

// Map returns the file's content, read-only until unmap is called. It fails if that is absent or not as it was written.
func (d Derived) Map() (content []byte, unmap func(), err error) {
	whole, unmap, err := MapFile(d.path)
	if err != nil {
		return nil, nil, err
	}
	end := len(whole) - checksumSize
	if end <= 0 || crc32.Checksum(whole[:end], castagnoli) != binary.BigEndian.Uint32(whole[end:]) {
		unmap()
		return nil, nil, errChecksum
	}
	_ = os.Chtimes(d.path, time.Time{}, time.Now()) // marks it as in use
	return whole[:end], unmap, nil
}

// Keep has write fill a new file, which then takes its place at once. After a power cut, Map's checksum decides.
func (d Derived) Keep(write func(path string) error) error {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o700); err != nil {
		return err
	}
	d.prune()
	draft, err := os.CreateTemp(filepath.Dir(d.path), d.name+".*.part")
	if err != nil {
		return err
	}
	defer func() { _, _ = draft.Close(), os.Remove(draft.Name()) }()
	if err := write(draft.Name()); err != nil {
		return err
	}
	content, unmap, err := MapFile(draft.Name())
	if err != nil {
		return err
	}
	defer unmap()
	if _, err := draft.WriteAt(binary.BigEndian.AppendUint32(nil, crc32.Checksum(content, castagnoli)), int64(len(content))); err != nil {
		return err
	}
	return os.Rename(draft.Name(), d.path)
}

// prune removes what was derived from earlier models, and drafts that were cut off.
func (d Derived) prune() {
	entries, _ := os.ReadDir(filepath.Dir(d.path))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), d.name+".") && time.Since(info.ModTime()) > unusedFor {
			_ = os.Remove(filepath.Join(filepath.Dir(d.path), entry.Name()))
		}
	}
}

// MapFile returns a file's content, read-only until unmap is called.
func MapFile(path string) (content []byte, unmap func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return nil, nil, errors.New("it is empty")
	}
	if content, err = syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE); err != nil {
		return nil, nil, err
	}
	return content, func() { _ = syscall.Munmap(content) }, nil
}
