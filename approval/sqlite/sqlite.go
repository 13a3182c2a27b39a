// Package sqlite keeps an approval guard's state in the caller's SQLite database,
// in tables whose names start with approval_. It imports no driver.
package sqlite

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/internal/sqlstore"
)

// A Store is an approval.Store that several processes may share.
type Store struct{ approval.Store }

// An Option changes how New sets up the store.
type Option = sqlstore.Option

// WithEncryption seals every stored value: payees, amounts, words and keys. Ids, user and client
// names and deadlines stay readable. The label names the value's row; give it to an AEAD as
// additional data, so that a value opens nowhere else.
func WithEncryption(seal, open func(data, label []byte) ([]byte, error)) Option {
	return sqlstore.WithEncryption(seal, open)
}

// New creates or upgrades the store's tables. It leaves each connection that it uses with
// synchronous=FULL and a busy timeout of 5 s. With the database in WAL mode, a new request
// costs no wait for the disk.
func New(ctx context.Context, db *sql.DB, opts ...Option) (*Store, error) {
	const (
		patient = "PRAGMA busy_timeout = 5000; "
		durable = "PRAGMA synchronous = FULL; "
	)
	var journal string
	if err := db.QueryRowContext(ctx, patient+"PRAGMA journal_mode").Scan(&journal); err != nil {
		return nil, fmt.Errorf("approval tables: %w", err)
	}
	deferred := durable
	if journal == "wal" { // in any other mode, a power cut could then damage the file
		deferred = "PRAGMA synchronous = NORMAL; "
	}
	store, err := sqlstore.New(ctx, db, sqlstore.Dialect{
		Bytes:     "BLOB",
		BeginRead: patient + "BEGIN",
		BeginWrite: map[approval.Durability]string{
			approval.Durable:  patient + durable + "BEGIN IMMEDIATE",
			approval.Deferred: patient + deferred + "BEGIN IMMEDIATE",
		},
		Reset: durable,
	}, opts...)
	if err != nil {
		return nil, err
	}
	return &Store{store}, nil
}
