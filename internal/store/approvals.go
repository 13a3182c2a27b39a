package store

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/approval/sqlite"
)

// Approvals returns the approval guard's store, in this database and under this key.
func (s *Store) Approvals(ctx context.Context) (approval.Store, error) {
	tables, err := sqlite.New(ctx, s.db, sqlite.WithEncryption(
		func(plain, label []byte) ([]byte, error) {
			return s.keys.sealJSON(identify("approvals", label), plain), nil
		},
		func(sealed, label []byte) ([]byte, error) {
			return s.keys.openJSON(identify("approvals", label), sealed)
		},
	))
	if err != nil {
		return nil, err
	}
	names, err := s.aliases()
	return aliasedStore{tables, names}, err
}

func (s *Store) aliases() (aliases, error) {
	block, err := aes.NewCipher(s.keys.derive("aliases"))
	return aliases{s.keys, block}, err
}

// aliases stand in for names in the columns that the approval tables index, and so cannot seal.
// A name always has the same alias: it is encrypted with its own keyed hash as the IV.
type aliases struct {
	keys  *keys
	block cipher.Block
}

func (a aliases) hide(name string) string {
	iv, text := a.keys.hash("alias", []byte(name))[:aes.BlockSize], []byte(name+"\x01")
	text = append(text, make([]byte, paddedTo-len(text)%paddedTo)...)
	cipher.NewCTR(a.block, iv).XORKeyStream(text, text)
	return hex.EncodeToString(append(iv, text...))
}

// reveal turns an alias back into its name. The alias comes from a sealed value, which vouches for it.
func (a aliases) reveal(alias *string) error {
	raw, err := hex.DecodeString(*alias)
	if err != nil || len(raw) <= aes.BlockSize {
		return fmt.Errorf("a name in approvals is %w", ErrDamaged)
	}
	iv, text := raw[:aes.BlockSize], raw[aes.BlockSize:]
	cipher.NewCTR(a.block, iv).XORKeyStream(text, text)
	*alias = strings.TrimSuffix(strings.TrimRight(string(text), "\x00"), "\x01")
	return nil
}

type aliasedStore struct {
	tables approval.Store
	aliases
}

func (s aliasedStore) View(ctx context.Context, read func(approval.Tx) error) error {
	return s.tables.View(ctx, func(tx approval.Tx) error { return read(aliasedTx{tx, s.aliases}) })
}

func (s aliasedStore) Update(ctx context.Context, d approval.Durability, write func(approval.Tx) error) error {
	return s.tables.Update(ctx, d, func(tx approval.Tx) error { return write(aliasedTx{tx, s.aliases}) })
}

type aliasedTx struct {
	approval.Tx
	aliases
}

func (t aliasedTx) Record(id string) (approval.Record, error) {
	r, err := t.Tx.Record(id)
	if err == nil {
		err = t.reveal(&r.Caller)
	}
	return r, err
}

func (t aliasedTx) PutRecord(r approval.Record) error {
	r.Caller = t.hide(r.Caller)
	return t.Tx.PutRecord(r)
}

func (t aliasedTx) Records(shelf approval.Shelf, due time.Time) ([]approval.Record, error) {
	records, err := t.Tx.Records(shelf, due)
	for i := range records {
		err = errors.Join(err, t.reveal(&records[i].Caller))
	}
	return records, err
}

func (t aliasedTx) CountWaiting(caller string) (int, error) { return t.Tx.CountWaiting(t.hide(caller)) }

func (t aliasedTx) Account(user string) (approval.Account, error) { return t.Tx.Account(t.hide(user)) }

func (t aliasedTx) PutAccount(user string, a approval.Account) error {
	return t.Tx.PutAccount(t.hide(user), a)
}

func (t aliasedTx) Key(id string) (approval.Key, error) {
	key, err := t.Tx.Key(id)
	if err == nil {
		err = t.reveal(&key.User)
	}
	return key, err
}

func (t aliasedTx) Keys(user string) ([]approval.Key, error) {
	keys, err := t.Tx.Keys(t.hide(user))
	for i := range keys {
		err = errors.Join(err, t.reveal(&keys[i].User))
	}
	return keys, err
}

func (t aliasedTx) PutKey(key approval.Key) error {
	key.User = t.hide(key.User)
	return t.Tx.PutKey(key)
}
