package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	restoreAdvice = "bring back a backup with `sotto restore`, or move the data folder away to start afresh"
	smallestPage  = 512
)

type advised struct{ error }

func (a advised) Unwrap() error { return a.error }

// Advise adds the cause and the way out to an error that comes from a full disk or a locked or damaged database.
func Advise(err error) error {
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code()
	}
	_, done := errors.AsType[advised](err)
	switch primary := code & 0xff; {
	case done:
		return err
	case primary == codes.SQLITE_FULL, code == codes.SQLITE_IOERR_SHMSIZE, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return advised{fmt.Errorf("%w; the disk is full: free some space", err)}
	case primary == codes.SQLITE_IOERR:
		return advised{fmt.Errorf("%w; the disk is failing or over its quota: check it", err)}
	case primary == codes.SQLITE_BUSY:
		return advised{fmt.Errorf("%w; another program holds %s: close it", err, databaseName)}
	case primary == codes.SQLITE_CORRUPT, primary == codes.SQLITE_NOTADB:
		return damage(err)
	}
	return err
}

func damage(sign error) error {
	return advised{fmt.Errorf("%w; %s is %w: %s", sign, databaseName, ErrDamaged, restoreAdvice)}
}

// Check reads every page of the database, so that damage shows before anything is written over it.
func (s *Store) Check(ctx context.Context) error {
	var verdict string
	if err := s.db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return Advise(err)
	} else if verdict != "ok" {
		return damage(fmt.Errorf("a page in %s cannot be read", s.dir))
	}
	return nil
}

// checkPresent comes before SQLite, which discards the journal of an empty database, and takes one of a single byte for empty.
func (s *Store) checkPresent() error {
	info, err := os.Stat(filepath.Join(s.dir, databaseName))
	if err == nil && info.Size() >= smallestPage || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return s.checkUnused()
}

// checkUnused refuses to start afresh beside the head of a ledger: with no members, whoever came first would be the owner.
func (s *Store) checkUnused() error {
	if _, err := os.Stat(s.headPath()); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if head, err := s.readHead(); err != nil || head.is(origin) {
		return err
	}
	return damage(fmt.Errorf("the database in %s is missing or empty, though %s shows that it was in use", s.dir, headName))
}
