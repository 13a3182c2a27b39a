// Package store keeps what the household's assistant remembers: members, settings, transcripts,
// the inbox, the agenda, visitors, incidents and the ledger. Whatever is private is encrypted before it
// reaches the disk.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/sotto/sotto/internal/home"
)

const (
	databaseName  = "sotto.db"
	usualPatience = "busy_timeout(5000)"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNewerFormat means that a later version of Sotto has written the database.
var ErrNewerFormat = errors.New("was written by a newer version of Sotto")

// A Store is safe for concurrent use, and several processes may have the same one open.
type Store struct {
	db        *sql.DB
	dir       string
	keys      *keys
	readOnly  bool
	appending sync.Mutex // queues this process's ledger writers, so that only one waits on the file lock
}

// Exists reports whether the home has anything stored, so that a reader need not create it.
func Exists(h home.Home) bool {
	for _, name := range []string{databaseName, headName} {
		if _, err := os.Stat(filepath.Join(h.DataDir, name)); !errors.Is(err, fs.ErrNotExist) {
			return true
		}
	}
	return false
}

// Open opens the home's store. The first time, it creates the store and its key.
func Open(ctx context.Context, h home.Home) (*Store, error) {
	if err := home.PrivateDir(h.DataDir); err != nil {
		return nil, err
	}
	return openStore(ctx, h, false)
}

// OpenReadOnly opens a store that exists, and changes nothing. One of an older format stays in it.
func OpenReadOnly(ctx context.Context, h home.Home) (*Store, error) { return openStore(ctx, h, true) }

func openStore(ctx context.Context, h home.Home, readOnly bool) (*Store, error) {
	s := &Store{dir: h.DataDir, readOnly: readOnly}
	unlock, err := s.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	if s.keys, err = loadKeys(h); err != nil {
		return nil, err
	}
	if err := s.checkPresent(); err != nil {
		return nil, err
	}
	path := filepath.Join(h.DataDir, databaseName)
	connect := openDatabase
	if readOnly {
		connect = openForReading
	}
	if s.db, err = connect(path); err != nil {
		return nil, Advise(err)
	}
	if err = s.migrate(ctx); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	} else {
		err = s.checkKey(ctx, h)
	}
	if err != nil {
		_ = s.db.Close()
		return nil, Advise(err)
	}
	return s, nil
}

func openDatabase(path string) (*sql.DB, error) {
	// SQLite gives its journal files the database's mode. An existing file is not opened here:
	// closing it would drop every lock that this process holds on it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		err = os.Chmod(path, 0o600)
	} else if err == nil {
		err = file.Close()
	}
	if err != nil {
		return nil, err
	}
	return connectTo(path, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {
			usualPatience, "journal_mode(WAL)", "synchronous(FULL)",
			"fullfsync(ON)", // on macOS, a plain fsync stops at the drive's cache
			"secure_delete(ON)", "temp_store(MEMORY)", "foreign_keys(ON)",
		},
	})
}

// openForReading leaves the folder as it finds it. A connection that may write removes the journal files
// that it made, but would also fold a crashed process's journal into the database.
func openForReading(path string) (*sql.DB, error) {
	mode := "ro"
	if _, err := os.Stat(path + "-wal"); errors.Is(err, fs.ErrNotExist) {
		mode = "rw"
	}
	return connectTo(path, url.Values{"mode": {mode}, "_pragma": {usualPatience, "query_only(ON)"}})
}

func connectTo(path string, options url.Values) (*sql.DB, error) {
	return sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String())
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil: // goose takes a table that it cannot read for one that is missing, and so hides the cause
		return fmt.Errorf("cannot be read as a database: %w", cmp.Or(s.Check(ctx), err))
	case current > known:
		return fmt.Errorf("format %d %w, and this one reads up to format %d: upgrade Sotto", current, ErrNewerFormat, known)
	case current < known && !s.readOnly:
		_, err = provider.Up(ctx)
	}
	return err
}

// lock keeps other processes from setting up the store or moving the ledger's head.
func (s *Store) lock() (unlock func(), err error) {
	dir, err := os.Open(s.dir)
	if err != nil {
		return nil, err
	}
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		err = syscall.Flock(int(dir.Fd()), syscall.LOCK_EX)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("lock %s: %w", s.dir, err), dir.Close())
	}
	return func() { _ = dir.Close() }, nil
}

// DB returns the database, for packages that keep their own tables in it.
func (s *Store) DB() *sql.DB { return s.db }

// Secret returns a 32-byte key for one purpose, derived from the household's key.
func (s *Store) Secret(purpose string) []byte { return s.keys.derive("secret " + purpose) }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.syncHead(), s.db.Close()) }

// each runs a query and calls scan for every row.
func (s *Store) each(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
