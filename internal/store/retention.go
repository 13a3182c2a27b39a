package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// MostRetentionDays bounds SetRetentionDays.
const MostRetentionDays = 90

const (
	day              = 24 * time.Hour
	retentionSetting = "retention_days"
)

// RetentionDays returns how long transcripts and visitors' snapshots are kept.
func (s *Store) RetentionDays(ctx context.Context) (int, error) {
	days := int(Retention / day)
	_, err := s.Setting(ctx, retentionSetting, &days)
	return days, err
}

// SetRetentionDays changes that. A shorter time also covers what is already kept; a longer one does not.
func (s *Store) SetRetentionDays(ctx context.Context, now time.Time, days int) error {
	if days < 1 || days > MostRetentionDays {
		return fmt.Errorf("things are kept for 1 to %d days", MostRetentionDays)
	}
	if err := s.PutSetting(ctx, retentionSetting, days); err != nil {
		return err
	}
	for _, table := range []string{"transcripts", "visitors"} {
		if err := s.shorten(ctx, table, time.Duration(days)*day); err != nil {
			return err
		}
	}
	return s.Prune(ctx, now)
}

// shorten seals rows anew, since a row's expiry is part of its identity.
func (s *Store) shorten(ctx context.Context, table string, keep time.Duration) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	err = s.each(ctx, func(rows *sql.Rows) error {
		var id, expires int64
		var owner, sealed []byte
		if err := rows.Scan(&id, &owner, &expires, &sealed); err != nil {
			return err
		}
		var made struct{ Time time.Time }
		at := expiringRow(table, id, owner, expires)
		if err := s.keys.open(at, sealed, &made); err != nil {
			return err
		}
		sooner := made.Time.Add(keep).Unix()
		if sooner >= expires {
			return nil
		}
		plain, err := s.keys.openJSON(at, sealed)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE `+table+` SET expires = ?, sealed = ? WHERE id = ?`,
				sooner, s.keys.sealJSON(expiringRow(table, id, owner, sooner), plain), id)
		}
		return err
	}, `SELECT id, owner, expires, sealed FROM `+table)
	if err != nil {
		return err
	}
	return tx.Commit()
}

// EraseTranscripts erases what one member said and was told. The member "" is the guests.
func (s *Store) EraseTranscripts(ctx context.Context, member string) error {
	if _, err := s.db.ExecContext(ctx, `DELETE FROM transcripts WHERE owner = ?`, s.tag(member)); err != nil {
		return err
	}
	return errors.Join(s.eraseAsked(member, func(string) bool { return true }), s.emptyJournal(ctx))
}
