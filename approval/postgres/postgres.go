// Package postgres keeps an approval guard's state in the caller's PostgreSQL database, in tables
// whose names start with approval_. It imports no driver, and is tested with pgx's.
package postgres

import (
	"context"
	"database/sql"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/internal/sqlstore"
)

// A Store is an approval.Store that processes on many machines may share.
type Store struct{ approval.Store }

// An Option changes how New sets up the store.
type Option = sqlstore.Option

// WithEncryption seals every stored value: payees, amounts, words and keys. Ids, user and client
// names and deadlines stay readable. The label names the value's row; give it to an AEAD as
// additional data, so that a value opens nowhere else.
func WithEncryption(seal, open func(data, label []byte) ([]byte, error)) Option {
	return sqlstore.WithEncryption(seal, open)
}

// Writers take turns under one advisory lock, whose number spells "sotto". Only under READ COMMITTED
// does a writer see what was committed while it waited. The server ends the session of one that
// freezes or loses its network with the lock held, well before the others give up.
const beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '5s';
	SET LOCAL lock_timeout = '15s';
	SELECT pg_advisory_xact_lock(x'736f74746f'::bigint);`

// New creates or upgrades the store's tables, in the first schema of the search path.
// It changes no setting beyond its own transactions.
func New(ctx context.Context, db *sql.DB, opts ...Option) (*Store, error) {
	store, err := sqlstore.New(ctx, db, sqlstore.Dialect{
		Bytes:       "BYTEA",
		BinaryNames: true,
		BeginRead:   "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
		BeginWrite: map[approval.Durability]string{
			approval.Durable:  beginWrite + "SET LOCAL synchronous_commit = on",
			approval.Deferred: beginWrite + "SET LOCAL synchronous_commit = off",
		},
		// After a failed statement, a bare COMMIT rolls back and reports success.
		BeforeCommit: "SELECT 1; ",
	}, opts...)
	if err != nil {
		return nil, err
	}
	return &Store{store}, nil
}
