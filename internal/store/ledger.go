package store

import (
	"bytes"
	"context"
	"crypto/hmac"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

const ledgerColumns = `id, time, kind, request, sealed, previous, hash`

// ErrNoEntry means that the ledger has no entry with that number.
var ErrNoEntry = errors.New("the ledger has no such entry")

// A row is an entry as the database holds it.
type row struct {
	id, time               int64
	kind, request          string
	sealed, previous, hash []byte
}

func (r *row) scan(rows *sql.Rows) error {
	return rows.Scan(&r.id, &r.time, &r.kind, &r.request, &r.sealed, &r.previous, &r.hash)
}

func (s *Store) hashOf(r row) []byte {
	return s.keys.hash("ledger", number(r.id), number(r.time), []byte(r.kind), []byte(r.request), s.digestOf(r), r.previous)
}

// Append adds an entry to the ledger and returns its number. The entry is on disk when it returns.
func (s *Store) Append(ctx context.Context, e Entry) (id int64, err error) {
	return s.AppendAll(ctx, e)
}

// AppendAll adds all of the entries or none, with one wait for the disk, and returns the last one's number.
func (s *Store) AppendAll(ctx context.Context, entries ...Entry) (id int64, err error) {
	for _, e := range entries {
		if err := e.check(); err != nil {
			return 0, err
		}
	}
	s.appending.Lock()
	defer s.appending.Unlock()
	unlock, err := s.lock()
	if err != nil {
		return 0, err
	}
	defer unlock()
	last, err := s.lastLink(ctx)
	if err != nil || len(entries) == 0 {
		return last.id, err
	}
	if last, err = s.insert(ctx, last, entries); err != nil {
		return 0, fmt.Errorf("write to the ledger: %w", err)
	}
	return last.id, s.moveHead(last)
}

func (s *Store) insert(ctx context.Context, last link, entries []Entry) (link, error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return last, err
	}
	defer func() { _ = tx.Rollback() }()
	insert, err := tx.PrepareContext(ctx, `INSERT INTO ledger (`+ledgerColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return last, err
	}
	defer func() { _ = insert.Close() }()
	for _, e := range entries {
		r, err := s.encode(e, last)
		if err != nil {
			return last, err
		}
		if _, err := insert.ExecContext(ctx, r.id, r.time, r.kind, r.request, r.sealed, r.previous, r.hash); err != nil {
			return last, err
		}
		last = link{r.id, r.hash}
	}
	return last, tx.Commit()
}

// lastLink returns what the next entry must follow. Where the head and the table disagree,
// it follows the head, so that the break stays in the chain for good.
func (s *Store) lastLink(ctx context.Context) (link, error) {
	head, err := s.readHead()
	if err != nil {
		return link{}, err
	}
	var tail link
	var atHead []byte
	err = s.db.QueryRowContext(ctx, `SELECT id, hash, (SELECT hash FROM ledger WHERE id = ?) FROM ledger ORDER BY id DESC LIMIT 1`,
		head.id).Scan(&tail.id, &tail.hash, &atHead)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return head, nil
	case err != nil:
		return link{}, err
	case head.is(origin) || bytes.Equal(atHead, head.hash):
		return tail, nil // past the head, if a crash came between the two writes
	}
	return link{max(head.id, tail.id), head.hash}, nil
}

func (s *Store) encode(e Entry, last link) (r row, err error) {
	r = row{id: last.id + 1, time: e.Time.UnixMicro(), kind: e.Kind, request: e.Request, previous: last.hash}
	e.Rule = ruleCode(e.Rule)
	if len(e.ActionHash) > 0 {
		e.ActionHash = s.keys.hash("action", e.ActionHash)
	}
	r.sealed, err = s.keys.seal(identify("ledger", number(r.id)), e.sealedPart())
	r.hash = s.hashOf(r)
	return r, err
}

// sealedPart leaves out what has a column of its own.
func (e Entry) sealedPart() Entry {
	e.ID, e.Time, e.Kind, e.Request, e.Altered = 0, time.Time{}, "", "", false
	return e
}

func (s *Store) decode(r row) Entry {
	var e Entry
	if !hmac.Equal(r.hash, s.hashOf(r)) || s.openEntry(r, &e) != nil {
		return Entry{ID: r.id, Altered: true}
	}
	e.ID, e.Time, e.Kind, e.Request = r.id, time.UnixMicro(r.time), r.kind, r.request
	return e
}

// Entries returns the latest entries, oldest first. A limit of 0 returns them all.
func (s *Store) Entries(ctx context.Context, limit int) ([]Entry, error) {
	if limit <= 0 {
		limit = -1
	}
	return s.entries(ctx, `SELECT * FROM (SELECT `+ledgerColumns+` FROM ledger ORDER BY id DESC LIMIT ?) ORDER BY id`, limit)
}

// EntriesBefore returns a page of the entries numbered below before, newest first.
func (s *Store) EntriesBefore(ctx context.Context, before int64, limit int) ([]Entry, error) {
	return s.entries(ctx, `SELECT `+ledgerColumns+` FROM ledger WHERE id < ? ORDER BY id DESC LIMIT ?`, before, limit)
}

// Why returns an entry and all the others of its request, oldest first.
func (s *Store) Why(ctx context.Context, id int64) ([]Entry, error) {
	entries, err := s.entries(ctx, `SELECT `+ledgerColumns+` FROM ledger
		WHERE id = ?1 OR request = (SELECT nullif(request, '') FROM ledger WHERE id = ?1) ORDER BY id`, id)
	if err == nil && len(entries) == 0 {
		return nil, fmt.Errorf("%w: %d", ErrNoEntry, id)
	}
	return entries, err
}

func (s *Store) entries(ctx context.Context, query string, args ...any) ([]Entry, error) {
	var entries []Entry
	err := s.each(ctx, func(rows *sql.Rows) error {
		var r row
		if err := r.scan(rows); err != nil {
			return err
		}
		entries = append(entries, s.decode(r))
		return nil
	}, query, args...)
	return entries, err
}

// eachLedgerBatch passes on the whole ledger, oldest first, with no query left open meanwhile.
func (s *Store) eachLedgerBatch(ctx context.Context, use func([]row) error) error {
	for after := int64(0); ; {
		var batch []row
		err := s.each(ctx, func(rows *sql.Rows) error {
			batch = append(batch, row{})
			return batch[len(batch)-1].scan(rows)
		}, `SELECT `+ledgerColumns+` FROM ledger WHERE id > ? ORDER BY id LIMIT ?`, after, ledgerBatch)
		if err != nil || len(batch) == 0 {
			return err
		}
		if err := use(batch); err != nil {
			return err
		}
		after = batch[len(batch)-1].id
	}
}
