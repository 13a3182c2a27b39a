package store

import (
	"bytes"
	"context"
	"crypto/hmac"
	"database/sql"
	"fmt"
	"strings"
)

const maxBreaksListed = 20

// A BrokenLedger is the error of a ledger that is not as it was written.
type BrokenLedger struct {
	Breaks []string // the first few, each a sentence
}

func (b *BrokenLedger) Error() string {
	return "the ledger is not as it was written: " + strings.Join(b.Breaks, " ")
}

// Unwrap makes a broken ledger match ErrDamaged.
func (b *BrokenLedger) Unwrap() error { return ErrDamaged }

func (b *BrokenLedger) add(format string, args ...any) {
	if len(b.Breaks) < maxBreaksListed {
		b.Breaks = append(b.Breaks, fmt.Sprintf(format, args...))
	}
}

// VerifyLedger checks the whole chain against its head, and returns the number of entries.
// Tampering is a *BrokenLedger. Entries may be appended meanwhile.
func (s *Store) VerifyLedger(ctx context.Context) (entries int64, err error) {
	// The head is read first, so that it cannot be ahead of the table that is then read.
	unlock, err := s.lock()
	if err != nil {
		return 0, err
	}
	head, err := s.readHead()
	unlock()
	if err != nil {
		return 0, err
	}
	var broken BrokenLedger
	last, lastIsSound := origin, true
	err = s.each(ctx, func(rows *sql.Rows) error {
		var r row
		if err := r.scan(rows); err != nil {
			return err
		}
		if r.id > last.id+1 {
			broken.add("%s missing.", span(last.id+1, r.id-1))
		}
		sound := hmac.Equal(r.hash, s.hashOf(r))
		switch {
		case !sound:
			broken.add("Entry %d was changed or moved.", r.id)
		case bytes.Equal(r.previous, lostHead.hash):
			broken.add("The head was lost before entry %d, so entries may have been cut off there.", r.id)
		case lastIsSound && r.id == last.id+1 && !bytes.Equal(r.previous, last.hash):
			broken.add("Entry %d does not follow from the one before it.", r.id)
		case r.id == head.id && !bytes.Equal(r.hash, head.hash):
			broken.add("Entry %d is not the one that the head names.", r.id)
		}
		last, lastIsSound = link{r.id, r.hash}, sound
		entries++
		return nil
	}, `SELECT `+ledgerColumns+` FROM ledger ORDER BY id`)
	switch {
	case err != nil:
		return entries, err
	case head.is(lostHead):
		broken.add("The head (%s) is missing or damaged, so entries may have been cut off the end.", headName)
	case head.id > last.id:
		broken.add("%s missing from the end.", span(last.id+1, head.id))
	}
	if len(broken.Breaks) > 0 {
		return entries, &broken
	}
	return entries, nil
}

func span(first, last int64) string {
	if first == last {
		return fmt.Sprintf("Entry %d is", first)
	}
	return fmt.Sprintf("Entries %d to %d are", first, last)
}
