package store

import (
	"context"
	"database/sql"
	"errors"
)

// Setting reads what PutSetting stored under key. If there is nothing, into keeps its value.
func (s *Store) Setting(ctx context.Context, key string, into any) (found bool, err error) {
	return s.get(ctx, "settings", s.settingTag(key), into)
}

// PutSetting stores any value that JSON can hold.
func (s *Store) PutSetting(ctx context.Context, key string, value any) error {
	return s.put(ctx, "settings", s.settingTag(key), value)
}

// EditSetting changes a setting, if there is one, with no other write in between.
func EditSetting[T any](ctx context.Context, s *Store, key string, edit func(*T)) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var value T
	if found, err := s.Setting(ctx, key, &value); err != nil || !found {
		return err
	}
	edit(&value)
	tag := s.settingTag(key)
	sealed, err := s.keys.seal(identify("settings", tag), value)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE settings SET sealed = ? WHERE tag = ?`, sealed, tag); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Store) settingTag(key string) []byte { return s.keys.hash("setting", []byte(key)) }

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
