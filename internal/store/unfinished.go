package store

import "context"

// CauseUnknown marks a failed entry whose action may have been carried out all the same.
const CauseUnknown = "outcome_unknown"

// The ledger has no unfinished action up to the entry that this setting names.
const finishedSetting = "ledger finished"

// CloseUnfinished calls report for each action that a room was allowed and whose end was never recorded, and records
// the entry that report returns. A crash meanwhile repeats a report rather than lose it. Call it while nothing runs.
func (s *Store) CloseUnfinished(ctx context.Context, report func(allowed Entry) (Entry, error)) error {
	var from, to int64
	if _, err := s.Setting(ctx, finishedSetting, &from); err != nil {
		return err
	}
	if err := s.db.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM ledger`).Scan(&to); err != nil || to == from {
		return err
	}
	unfinished, err := s.entries(ctx, `SELECT `+ledgerColumns+` FROM ledger AS allowed WHERE id > ? AND kind = ?
		AND NOT EXISTS (SELECT 1 FROM ledger WHERE request = allowed.request AND kind IN (?, ?, ?)) ORDER BY id`,
		from, KindAllowed, KindActed, KindFailed, KindRefused)
	if err != nil {
		return err
	}
	for _, allowed := range unfinished {
		if !allowed.StartsAction() {
			continue
		}
		end, err := report(allowed)
		if err == nil {
			_, err = s.Append(ctx, end)
		}
		if err != nil {
			return err
		}
	}
	return s.PutSetting(ctx, finishedSetting, to)
}

// StartsAction is true of an entry after which Sotto itself runs something. Agents and clients, which are in no room, run their own.
func (e Entry) StartsAction() bool { return e.Kind == KindAllowed && e.Room != "" }
