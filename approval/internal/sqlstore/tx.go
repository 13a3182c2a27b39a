package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"github.com/sotto/sotto/approval"
)

// The tables whose rows have an id and a sealed body.
const (
	requests = "approval_requests"
	accounts = "approval_accounts"
	keys     = "approval_keys"
)

type tx struct {
	*Store
	ctx  context.Context
	conn *sql.Conn
}

func (t *tx) Record(id string) (approval.Record, error) {
	return one[approval.Record](t, requests, id, approval.ErrNotFound)
}

func (t *tx) PutRecord(r approval.Record) error {
	return t.put(requests, r.ID, r, `(id, body, caller, shelf, due) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id)
		DO UPDATE SET body = excluded.body, caller = excluded.caller, shelf = excluded.shelf, due = excluded.due`,
		r.Caller, int(r.Shelf), r.Until.UnixNano())
}

func (t *tx) Records(shelf approval.Shelf, due time.Time) ([]approval.Record, error) {
	return all[approval.Record](t, requests, `shelf = $1 AND due <= $2`, int(shelf), due.UnixNano())
}

func (t *tx) CountWaiting(caller string) (int, error) {
	// Only a literal shelf lets the partial index be used.
	return t.number(`SELECT COUNT(*) FROM approval_requests WHERE caller = $1 AND shelf = 0`, caller)
}

func (t *tx) Prune(now time.Time) error {
	return t.exec(`DELETE FROM approval_requests WHERE shelf IN ($1, $2) AND due <= $3`,
		int(approval.ShelfUnreported), int(approval.ShelfClosed), now.UnixNano())
}

func (t *tx) Account(user string) (approval.Account, error) {
	return one[approval.Account](t, accounts, user, nil)
}

func (t *tx) PutAccount(user string, a approval.Account) error {
	return t.put(accounts, user, a, `(id, body) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET body = excluded.body`)
}

func (t *tx) Key(id string) (approval.Key, error) {
	return one[approval.Key](t, keys, id, approval.ErrUnknownKey)
}

func (t *tx) Keys(user string) ([]approval.Key, error) {
	return all[approval.Key](t, keys, `holder = $1 ORDER BY id`, user)
}

func (t *tx) PutKey(key approval.Key) error {
	return t.put(keys, key.ID, key, `(id, body, holder) VALUES ($1, $2, $3) ON CONFLICT (id)
		DO UPDATE SET body = excluded.body, holder = excluded.holder`, key.User)
}

func (t *tx) DeleteKey(id string) error { return t.exec(`DELETE FROM approval_keys WHERE id = $1`, id) }

func (t *tx) bind(args []any) []any {
	for i, arg := range args {
		if name, ok := arg.(string); ok && t.dialect.BinaryNames {
			args[i] = []byte(name)
		}
	}
	return args
}

func (t *tx) exec(statement string, args ...any) error {
	_, err := t.conn.ExecContext(t.ctx, statement, t.bind(args)...)
	return err
}

func (t *tx) number(query string, args ...any) (n int, err error) {
	err = t.conn.QueryRowContext(t.ctx, query, t.bind(args)...).Scan(&n)
	return n, err
}

func label(table, id string) []byte { return []byte(table + "/" + id) }

// put inserts a value with the id as $1, its sealed body as $2, and then the other columns.
func (t *tx) put(table, id string, value any, insert string, columns ...any) error {
	body, err := json.Marshal(value)
	if err == nil {
		body, err = t.seal(body, label(table, id))
	}
	if err != nil {
		return err
	}
	return t.exec("INSERT INTO "+table+" "+insert, append([]any{id, body}, columns...)...)
}

func one[T any](t *tx, table, id string, ifAbsent error) (value T, err error) {
	values, err := all[T](t, table, `id = $1`, id)
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, ifAbsent
	}
	return values[0], nil
}

func all[T any](t *tx, table, where string, args ...any) (values []T, err error) {
	rows, err := t.conn.QueryContext(t.ctx, "SELECT id, body FROM "+table+" WHERE "+where, t.bind(args)...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var (
			id    string
			body  []byte
			value T
		)
		if err := rows.Scan(&id, &body); err != nil {
			return nil, err
		}
		if body, err = t.open(body, label(table, id)); err != nil {
			return nil, fmt.Errorf("a row of %s cannot be opened: %w", table, err)
		}
		if json.Unmarshal(body, &value) != nil { // its error could quote the row
			return nil, fmt.Errorf("a row of %s is damaged, or sealed with a key that was not given", table)
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
