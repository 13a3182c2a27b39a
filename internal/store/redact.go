package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"reflect"
	"slices"
)

// The chain covers a digest of each entry's sealed part. A redacted entry has, in place of that part,
// this mark, the same digest and the new text sealed to it. So a name can go while no hash changes:
// the head stays true, an earlier break still shows, and only the key's holder can redact.
const redactedMark = "redacted"

const ledgerBatch = 500 // entries at a time, so that no writer waits long

func (r row) redaction() (at identity, digest, sealed []byte, ok bool) {
	rest, ok := bytes.CutPrefix(r.sealed, []byte(redactedMark))
	if !ok || len(rest) < sha256.Size {
		return identity{}, nil, nil, false
	}
	return redactedRow(r.id, rest[:sha256.Size]), rest[:sha256.Size], rest[sha256.Size:], true
}

func redactedRow(id int64, digest []byte) identity { return identify("ledger", number(id), digest) }

// digestOf returns the digest of a row's sealed part as it was first written.
func (s *Store) digestOf(r row) []byte {
	if at, digest, sealed, ok := r.redaction(); ok {
		if _, err := s.keys.openJSON(at, sealed); err == nil {
			return digest
		}
	}
	sum := sha256.Sum256(r.sealed)
	return sum[:]
}

func (s *Store) openEntry(r row, into *Entry) error {
	if at, _, sealed, ok := r.redaction(); ok {
		return s.keys.open(at, sealed, into)
	}
	return s.keys.open(identify("ledger", number(r.id)), r.sealed, into)
}

// redactLedger takes a name out of every entry. One that was tampered with is left as it is.
func (s *Store) redactLedger(ctx context.Context, name eraser) error {
	return s.eachLedgerBatch(ctx, func(batch []row) error {
		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		for _, r := range batch {
			before := s.decode(r)
			after := name.fromEntry(before)
			if reflect.DeepEqual(before, after) {
				continue
			}
			digest := s.digestOf(r)
			sealed, err := s.keys.seal(redactedRow(r.id, digest), after.sealedPart())
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `UPDATE ledger SET sealed = ? WHERE id = ?`, slices.Concat([]byte(redactedMark), digest, sealed), r.id); err != nil {
				return err
			}
		}
		return tx.Commit()
	})
}
