package store

import (
	"context"
	"database/sql"
	"errors"
)

// Setting reads what PutSetting stored under key. If there is nothing, into keeps its value.
func (s *Store) Setting(ctx context.Context, key string, into any) (found bool, err error) {
	return s.get(ctx, "settings", s.keys.hash("setting", []byte(key)), into)
}

// PutSetting stores any value that JSON can hold.
func (s *Store) PutSetting(ctx context.Context, key string, value any) error {
	return s.put(ctx, "settings", s.keys.hash("setting", []byte(key)), value)
}

func (s *Store) get(ctx context.Context, table string, tag []byte, into any) (found bool, err error) {
	var sealed []byte
	err = s.db.QueryRowContext(ctx, `SELECT sealed FROM `+table+` WHERE tag = ?`, tag).Scan(&sealed)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	} else if err == nil {
		err = s.keys.open(identify(table, tag), sealed, into)
	}
	return err == nil, err
}

func (s *Store) put(ctx context.Context, table string, tag []byte, value any) error {
	sealed, err := s.keys.seal(identify(table, tag), value)
	if err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, `REPLACE INTO `+table+` VALUES (?, ?)`, tag, sealed)
	return err
}
