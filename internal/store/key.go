package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/zalando/go-keyring"

	"github.com/sotto/sotto/internal/home"
)

const (
	keyBytes        = 32
	keychainService = "sotto"
)

// The ways in which the key can fail the data. Neither is ever mended by making a new key.
var (
	ErrKeyLost  = errors.New("the key is missing")
	ErrWrongKey = errors.New("the key does not fit")
)

// loadKeys finds the household's key. It makes one only when there is no data yet.
func loadKeys(h home.Home) (*keys, error) {
	text, err := readKey(h)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, keyring.ErrNotFound) {
		if Exists(h) {
			return nil, keyError(ErrKeyLost, h)
		}
		text, err = createKey(h)
	}
	if err != nil {
		return nil, err
	}
	key, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(key) != keyBytes {
		return nil, fmt.Errorf("%w: %s must hold %d hexadecimal digits, and is damaged", ErrWrongKey, keyPlace(h), 2*keyBytes)
	}
	return newKeys(key)
}

// inKeychain is false once there is a key file, which is how a key comes from another machine.
func inKeychain(h home.Home) bool {
	_, err := os.Lstat(h.KeyFile)
	return h.Keychain && errors.Is(err, fs.ErrNotExist)
}

func readKey(h home.Home) (string, error) {
	if inKeychain(h) {
		text, err := keyring.Get(keychainService, h.DataDir)
		return text, keychainError(err)
	}
	info, err := os.Stat(h.KeyFile)
	if err != nil {
		return "", err
	}
	if info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("other users can reach the key: run chmod 600 %q", h.KeyFile)
	}
	text, err := os.ReadFile(h.KeyFile)
	return string(text), err
}

func createKey(h home.Home) (string, error) {
	key := make([]byte, keyBytes)
	_, _ = rand.Read(key)
	text := hex.EncodeToString(key)
	if inKeychain(h) {
		return text, keychainError(keyring.Set(keychainService, h.DataDir, text))
	}
	if err := os.MkdirAll(filepath.Dir(h.KeyFile), 0o700); err != nil {
		return "", err
	}
	return text, writeDurably(h.KeyFile, []byte(text+"\n"))
}

// checkKey ties a new database to the key, and refuses any other key from then on.
func (s *Store) checkKey(ctx context.Context, h home.Home) error {
	want := s.keys.derive("key check")
	var stored []byte
	switch err := s.db.QueryRowContext(ctx, `SELECT value FROM key_check`).Scan(&stored); {
	case errors.Is(err, sql.ErrNoRows):
	case err != nil:
		return err
	case hmac.Equal(stored, want):
		return nil
	default:
		return keyError(ErrWrongKey, h)
	}
	var used bool
	err := s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM members UNION ALL SELECT 1 FROM ledger)`).Scan(&used)
	if err != nil {
		return err
	} else if used {
		return damage(errors.New("the record of which key fits the database is gone"))
	}
	if err := s.checkUnused(); err != nil || s.readOnly {
		return err
	}
	if err := s.createHead(); err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, `INSERT INTO key_check VALUES (?)`, want)
	return err
}

func keyPlace(h home.Home) string {
	if inKeychain(h) {
		return fmt.Sprintf("the keychain item %q", keychainService)
	}
	return h.KeyFile
}

func keyError(cause error, h home.Home) error {
	return fmt.Errorf("%w: restore %s from a backup to read the data in %s, or move that folder away to start afresh",
		cause, keyPlace(h), h.DataDir)
}

func keychainError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the keychain did not answer (unlock it, or set SOTTO_HOME to keep the key in a file): %w", err)
}

// writeDurably makes a private file appear whole, and survive a power cut.
func writeDurably(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := renameio.WriteFile(path, data, 0o600, renameio.WithTempDir(dir)); err != nil {
		return err
	}
	return syncPath(dir)
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
