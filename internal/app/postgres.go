package app

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/postgres"
	"github.com/sotto/sotto/internal/config"
)

const (
	sharedKeyBytes      = 32
	postgresConnections = 8
	postgresPatience    = 10 * time.Second
	// secretWitness names an account that the first replica seals and every later one must open.
	// A replica with another secret would otherwise write rows that stop all the rest.
	secretWitness = "\x00secret"
)

var errOtherSecret = errors.New("it was sealed with another secret: guard.secret_file must be the same on every replica")

// openSharedApprovals connects to the state that replicas share, and returns the function that disconnects.
func openSharedApprovals(ctx context.Context, c config.Guard) (approval.Store, approval.Signer, func(), error) {
	signer, encryption, err := sharedKeys(c.SecretFile)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("guard.secret_file: %w", err)
	}
	server, err := postgresServer(c.PostgresURLFile)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("guard.postgres_url_file: %w", err)
	}
	db := stdlib.OpenDB(*server)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	store, err := postgres.New(ctx, db, encryption)
	if err == nil {
		err = store.Update(ctx, approval.Durable, func(tx approval.Tx) error {
			account, err := tx.Account(secretWitness)
			if err != nil {
				return err
			}
			return tx.PutAccount(secretWitness, account)
		})
	}
	if err != nil {
		db.Close()
		return nil, nil, nil, fmt.Errorf("PostgreSQL: %w", err)
	}
	return store, signer, func() { db.Close() }, nil
}

func postgresServer(urlFile string) (*pgx.ConnConfig, error) {
	url, err := readCredential(urlFile)
	if err != nil {
		return nil, err
	}
	server, err := pgx.ParseConfig(string(url))
	if err != nil { // its text could quote the password
		return nil, errors.New("it should hold a URL like postgres://user:password@host/database, and any files that the URL names must be readable")
	}
	if server.ConnectTimeout == 0 {
		server.ConnectTimeout = postgresPatience
	}
	return server, nil
}

// sharedKeys derives one key for permits and another for rows.
func sharedKeys(secretFile string) (approval.Signer, postgres.Option, error) {
	secret, err := readCredential(secretFile)
	if err != nil {
		return nil, nil, err
	}
	if len(secret) < sharedKeyBytes {
		return nil, nil, fmt.Errorf("it must hold at least %d bytes: make one with `openssl rand -hex 32`", sharedKeyBytes)
	}
	keys, err := hkdf.Key(sha256.New, secret, nil, "sotto shared approvals", 2*sharedKeyBytes)
	if err != nil {
		return nil, nil, err
	}
	block, err := aes.NewCipher(keys[:sharedKeyBytes])
	if err != nil {
		return nil, nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, nil, err
	}
	seal := func(plain, label []byte) ([]byte, error) { return aead.Seal(nil, nil, plain, label), nil }
	open := func(sealed, label []byte) ([]byte, error) {
		plain, err := aead.Open(nil, nil, sealed, label)
		if err != nil {
			return nil, errOtherSecret
		}
		return plain, nil
	}
	signer, err := approval.NewHMACSigner(keys[sharedKeyBytes:])
	return signer, postgres.WithEncryption(seal, open), err
}

// readCredential returns text without what an editor adds around it, and binary data as it is.
func readCredential(path string) ([]byte, error) {
	if path == "" {
		return nil, errors.New("replicas need this setting")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil && utf8.Valid(text) {
		data = bytes.TrimSpace(text)
	}
	if len(data) == 0 { // pgx would take an empty URL to mean the local server
		return nil, errors.New("it is empty")
	}
	return data, nil
}
