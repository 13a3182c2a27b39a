package store

import (
	"context"
	"database/sql"
	"errors"
)

// An AgendaRow is a timer, alarm, reminder, list item or memory.
type AgendaRow struct {
	ID     int64
	Member string // with whom it is erased; "" is the household
	Value  any
}

// Agenda returns every row's value, by rising id, and the ids of the rows that are damaged.
func Agenda[T any](ctx context.Context, s *Store) (values []T, damaged []int64, err error) {
	err = s.each(ctx, func(rows *sql.Rows) error {
		var id int64
		var owner, sealed []byte
		var value T
		if err := rows.Scan(&id, &owner, &sealed); err != nil {
			return err
		}
		if s.keys.open(identify("agenda", number(id), owner), sealed, &value) != nil {
			damaged = append(damaged, id)
		} else {
			values = append(values, value)
		}
		return nil
	}, `SELECT id, owner, sealed FROM agenda ORDER BY id`)
	return values, damaged, err
}

// ChangeAgenda writes and erases rows, all or none. It keeps nothing for a member who has been forgotten meanwhile.
func (s *Store) ChangeAgenda(ctx context.Context, put []AgendaRow, erase []int64) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for _, row := range put {
		owner := s.tag(row.Member)
		sealed, err := s.keys.seal(identify("agenda", number(row.ID), owner), row.Value)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `REPLACE INTO agenda SELECT ?1, ?2, ?3 WHERE ?4 OR EXISTS (SELECT 1 FROM members WHERE tag = ?2)`,
			row.ID, owner, sealed, row.Member == "")
		if err != nil {
			return err
		}
	}
	for _, id := range erase {
		if _, err := tx.ExecContext(ctx, `DELETE FROM agenda WHERE id = ?`, id); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// EraseMentions erases the lines of a member's transcripts, inbox and incidents that match, and then
// clears the journal of them and of whatever else has been erased.
func (s *Store) EraseMentions(ctx context.Context, member string, matches func(text string) bool) error {
	for _, table := range []string{"transcripts", "inbox"} {
		var ids []int64
		err := eachKept(ctx, s, table, member, func(id int64, m Message) {
			if matches(m.Text) {
				ids = append(ids, id)
			}
		}, "")
		for _, id := range ids {
			_, failed := s.db.ExecContext(ctx, `DELETE FROM `+table+` WHERE id = ?`, id)
			err = errors.Join(err, failed)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(s.eraseAsked(member, matches), s.emptyJournal(ctx))
}
