// Package sqlstore is the approval store for any database/sql database.
// What differs between databases is in a Dialect.
package sqlstore

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/sotto/sotto/approval"
)

// A Dialect holds statements to run on one connection, around a transaction.
type Dialect struct {
	Bytes string // the column type for binary data
	// BinaryNames keeps ids and names as binary data, for a database whose text cannot hold every Go string.
	BinaryNames bool

	BeginRead string
	// BeginWrite must wait until no other writer is under way, in any process.
	BeginWrite map[approval.Durability]string
	// BeforeCommit is sent in front of COMMIT.
	BeforeCommit string
	// Reset, if set, undoes what BeginWrite did to the connection.
	Reset string
}

// A Cipher seals or opens a stored value. The label names the value's row, and should be
// authenticated with it.
type Cipher func(data, label []byte) ([]byte, error)

// Store implements approval.Store.
type Store struct {
	db         *sql.DB
	dialect    Dialect
	seal, open Cipher
	writer     chan struct{} // queues this process's writers, which would otherwise poll the database's lock
}

// An Option changes how New sets up the store.
type Option func(*options)

type options struct{ seal, open Cipher }

// WithEncryption seals every stored value.
func WithEncryption(seal, open Cipher) Option {
	return func(o *options) { o.seal, o.open = seal, open }
}

// New creates or upgrades the tables. Without encryption, values are stored as plain JSON.
func New(ctx context.Context, db *sql.DB, dialect Dialect, opts ...Option) (*Store, error) {
	var o options
	for _, set := range opts {
		set(&o)
	}
	seal, open := o.seal, o.open
	if (seal == nil) != (open == nil) {
		return nil, errors.New("encryption needs both a seal and an open function")
	}
	if seal == nil {
		seal = func(data, _ []byte) ([]byte, error) { return data, nil }
		open = seal
	}
	s := &Store{db, dialect, seal, open, make(chan struct{}, 1)}
	if err := s.transact(ctx, dialect.BeginWrite[approval.Durable], dialect.Reset, (*tx).migrate); err != nil {
		return nil, fmt.Errorf("approval tables: %w", err)
	}
	return s, nil
}

// View implements approval.Store.
func (s *Store) View(ctx context.Context, read func(approval.Tx) error) error {
	return s.transact(ctx, s.dialect.BeginRead, "", func(t *tx) error { return read(t) })
}

// Update implements approval.Store.
func (s *Store) Update(ctx context.Context, d approval.Durability, write func(approval.Tx) error) error {
	select {
	case s.writer <- struct{}{}:
		defer func() { <-s.writer }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.transact(ctx, s.dialect.BeginWrite[d], s.dialect.Reset, func(t *tx) error { return write(t) })
}

func (s *Store) transact(ctx context.Context, begin, reset string, work func(*tx) error) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// An interrupted commit would leave the outcome unknown.
	finishing := &tx{s, context.WithoutCancel(ctx), conn}
	// A connection in an unknown state must not go back to the pool.
	orDiscard := func(statement string) {
		if statement != "" && finishing.exec(statement) != nil {
			_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		}
	}
	defer orDiscard(reset)
	committed := false
	defer func() {
		if !committed {
			orDiscard("ROLLBACK")
		}
	}()
	t := &tx{s, ctx, conn}
	if err := t.exec(begin); err != nil {
		return err
	}
	if err := work(t); err != nil {
		return err
	}
	err = finishing.exec(s.dialect.BeforeCommit + "COMMIT")
	committed = err == nil
	return err
}
