package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/lazy"
)

// What a store consists of, within the data folder.
const (
	DatabaseFile    = databaseName
	HeadFile        = headName
	IncidentsFolder = incidentsFolder
)

var incidentName = lazy.Regexp(`^[0-9TZ-]{19}[A-Z2-7]{8}\.incident$`)

// IsIncidentName reports whether a file in IncidentsFolder could have that name.
func IsIncidentName(name string) bool {
	return incidentName().MatchString(name)
}

// KeyText is the household's key as its file would hold it.
func (s *Store) KeyText() []byte { return []byte(hex.EncodeToString(s.keys.root) + "\n") }

// HasKey reports whether a home's key, in its file or the keychain, is this store's.
func (s *Store) HasKey(h home.Home) bool {
	text, err := readKey(h)
	return err == nil && strings.EqualFold(strings.TrimSpace(text), hex.EncodeToString(s.keys.root))
}

const copyPrefix = "copying-"

// WithCopy lends out a data folder that holds the store as of one moment. Others may write meanwhile.
func (s *Store) WithCopy(ctx context.Context, use func(dir string) error) (err error) {
	if err := s.removeAbandonedCopies(); err != nil {
		return err
	}
	dir, err := s.newCopyFolder()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir.Name()), dir.Close()) }()
	if err := s.copyTo(ctx, dir.Name()); err != nil {
		return Advise(err)
	}
	return use(dir.Name())
}

func (s *Store) newCopyFolder() (*os.File, error) {
	unlock, err := s.lock() // so that nobody sees it before it is held
	if err != nil {
		return nil, err
	}
	defer unlock()
	path, err := os.MkdirTemp(s.dir, copyPrefix)
	if err != nil {
		return nil, err
	}
	return holdFolder(path)
}

// holdFolder marks a folder as in use, until it is closed or the process dies.
func holdFolder(path string) (*os.File, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(dir.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return dir, nil
}

// removeAbandonedCopies removes those of backups that were killed. They would keep what has expired or been forgotten since.
func (s *Store) removeAbandonedCopies() error {
	unlock, err := s.lock()
	if err != nil {
		return err
	}
	defer unlock()
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), copyPrefix) {
			continue
		}
		if dir, inUse := holdFolder(filepath.Join(s.dir, entry.Name())); inUse == nil {
			err = errors.Join(err, os.RemoveAll(dir.Name()), dir.Close())
		}
	}
	return err
}

func (s *Store) copyTo(ctx context.Context, dir string) error {
	// The head is read first, so that it cannot be ahead of the copy. A missing one stays missing.
	unlock, err := s.lock()
	if err != nil {
		return err
	}
	err = copyIfThere(s.headPath(), filepath.Join(dir, headName))
	unlock()
	if err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, `VACUUM INTO ?`, filepath.Join(dir, databaseName)); err != nil {
		return fmt.Errorf("copy the database: %w", err)
	}
	paths, err := s.IncidentFiles()
	if err == nil {
		err = os.Mkdir(filepath.Join(dir, incidentsFolder), 0o700)
	}
	for _, path := range paths {
		if name := filepath.Base(path); IsIncidentName(name) { // under another, it would not open
			err = errors.Join(err, copyIfThere(path, filepath.Join(dir, incidentsFolder, name)))
		}
	}
	return err
}

func copyIfThere(from, to string) error {
	data, err := os.ReadFile(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o600) //nolint:gosec // both are within folders of Sotto's
}

// VoidRequests deletes every approval request, so that nothing waits and no permit issued so far can be spent.
func (s *Store) VoidRequests(ctx context.Context) error {
	if _, err := s.Approvals(ctx); err != nil {
		return err
	}
	_, err := s.db.ExecContext(ctx, `DELETE FROM approval_requests`)
	return err
}

// LedTo reports whether another store is a later state of this one: its ledger has this one's last entry.
func (s *Store) LedTo(ctx context.Context, later *Store) bool {
	var last link
	var theirs []byte
	return s.db.QueryRowContext(ctx, `SELECT id, hash FROM ledger ORDER BY id DESC LIMIT 1`).Scan(&last.id, &last.hash) == nil &&
		later.db.QueryRowContext(ctx, `SELECT hash FROM ledger WHERE id = ?`, last.id).Scan(&theirs) == nil && bytes.Equal(last.hash, theirs)
}

// CatchUp takes from a later state of the same home what must not go back: it drops the keys
// that have been revoked, and takes the running totals.
func (s *Store) CatchUp(ctx context.Context, later *Store) error {
	for _, one := range []*Store{s, later} {
		if _, err := one.Approvals(ctx); err != nil {
			return err
		}
	}
	kept := map[string]bool{}
	err := later.each(ctx, func(rows *sql.Rows) error {
		var id string
		err := rows.Scan(&id)
		kept[id] = true
		return err
	}, `SELECT id FROM approval_keys`)
	if err != nil {
		return err
	}
	err = s.each(ctx, func(rows *sql.Rows) error {
		var id string
		if err := rows.Scan(&id); err != nil || kept[id] {
			return err
		}
		_, err := s.db.ExecContext(ctx, `DELETE FROM approval_keys WHERE id = ?`, id)
		return err
	}, `SELECT id FROM approval_keys`)
	if err != nil {
		return err
	}
	return later.each(ctx, func(rows *sql.Rows) error {
		var id string
		var body []byte
		if err := rows.Scan(&id, &body); err != nil {
			return err
		}
		_, err := s.db.ExecContext(ctx, `REPLACE INTO approval_accounts (id, body) VALUES (?, ?)`, id, body)
		return err
	}, `SELECT id, body FROM approval_accounts`)
}

// SyncPath returns once a file, or a folder's list of names, is on disk.
func SyncPath(path string) error { return syncPath(path) }
