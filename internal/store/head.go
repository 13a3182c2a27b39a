package store

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The head is a file that names the ledger's last entry, so that cutting entries off the end shows.
// It is written after the entry is durable, so a crash can leave it behind the table but never ahead.
// That is why it needs no fsync of its own; and it is of one length, within a sector, so it cannot tear.
const headName = "ledger.head"

// A link is a place in the chain.
type link struct {
	id   int64
	hash []byte
}

var (
	origin   = link{hash: make([]byte, sha256.Size)}               // what the first entry follows
	lostHead = link{hash: bytes.Repeat([]byte{0xff}, sha256.Size)} // what an entry follows if the head was gone
)

func (l link) is(other link) bool { return l.id == other.id && bytes.Equal(l.hash, other.hash) }

func (s *Store) headPath() string { return filepath.Join(s.dir, headName) }

func (s *Store) formatHead(l link) []byte {
	return fmt.Appendf(nil, "%19d %x %x\n", l.id, l.hash, s.keys.hash("head", number(l.id), l.hash))
}

// readHead returns lostHead for a head that is missing, damaged or forged. The caller holds the lock.
func (s *Store) readHead() (link, error) {
	text, err := os.ReadFile(s.headPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return link{}, err
	}
	var head link
	_, _ = fmt.Sscanf(string(text), "%d %x", &head.id, &head.hash)
	if !hmac.Equal(text, s.formatHead(head)) {
		return lostHead, nil
	}
	return head, nil
}

// createHead leaves an existing head alone: it is the evidence that a database was removed.
func (s *Store) createHead() error {
	if _, err := os.Stat(s.headPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writeDurably(s.headPath(), s.formatHead(origin))
}

func (s *Store) moveHead(l link) error {
	text := s.formatHead(l)
	if info, err := os.Stat(s.headPath()); err != nil || info.Size() != int64(len(text)) {
		return writeDurably(s.headPath(), text)
	}
	file, err := os.OpenFile(s.headPath(), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}

func (s *Store) syncHead() error {
	if err := syncPath(s.headPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
