package clients

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
)

// A space is one caller's part of an approval store. It is the prefix of all that is stored there:
// a client's name and a slash, or nothing for the house. Guards above it see plain names,
// so a policy's rules match them.
type space string

const separator = "/"

func spaceOf(stored string) space { return space(stored[:strings.Index(stored, separator)+1]) }

func (s space) owns(r approval.Record) bool { return spaceOf(r.Asker.Client) == s }

// HouseStore is the part of a store that is no client's.
func HouseStore(whole approval.Store) approval.Store { return spaceStore{whole, ""} }

type spaceStore struct {
	whole approval.Store
	space space
}

func (s spaceStore) View(ctx context.Context, read func(approval.Tx) error) error {
	return s.whole.View(ctx, func(tx approval.Tx) error { return read(spaceTx{tx, s.space}) })
}

func (s spaceStore) Update(ctx context.Context, d approval.Durability, write func(approval.Tx) error) error {
	return s.whole.Update(ctx, d, func(tx approval.Tx) error { return write(spaceTx{tx, s.space}) })
}

type spaceTx struct {
	approval.Tx
	space space
}

func (t spaceTx) stored(name string) string { return string(t.space) + name }

func (t spaceTx) plain(key approval.Key) approval.Key {
	key.ID, key.User = strings.TrimPrefix(key.ID, string(t.space)), strings.TrimPrefix(key.User, string(t.space))
	return key
}

func (t spaceTx) Record(id string) (approval.Record, error) {
	r, err := t.Tx.Record(id)
	if err == nil && !t.space.owns(r) {
		return approval.Record{}, approval.ErrNotFound
	}
	return r, err
}

func (t spaceTx) Records(shelf approval.Shelf, due time.Time) ([]approval.Record, error) {
	records, err := t.Tx.Records(shelf, due)
	return slices.DeleteFunc(slices.Clone(records), func(r approval.Record) bool { return !t.space.owns(r) }), err
}

func (t spaceTx) Account(user string) (approval.Account, error) { return t.Tx.Account(t.stored(user)) }

func (t spaceTx) PutAccount(user string, a approval.Account) error {
	return t.Tx.PutAccount(t.stored(user), a)
}

func (t spaceTx) Key(id string) (approval.Key, error) {
	if spaceOf(id) != "" { // or the house could be made to look up a client's key
		return approval.Key{}, approval.ErrUnknownKey
	}
	key, err := t.Tx.Key(t.stored(id))
	return t.plain(key), err
}

func (t spaceTx) Keys(user string) (keys []approval.Key, err error) {
	stored, err := t.Tx.Keys(t.stored(user))
	for _, key := range stored {
		keys = append(keys, t.plain(key))
	}
	return keys, err
}

func (t spaceTx) PutKey(key approval.Key) error {
	key.ID, key.User = t.stored(key.ID), t.stored(key.User)
	return t.Tx.PutKey(key)
}

func (t spaceTx) DeleteKey(id string) error { return t.Tx.DeleteKey(t.stored(id)) }

// A spaceSigner signs permits that hold in one space only.
type spaceSigner struct {
	whole approval.Signer
	space space
}

func (s spaceSigner) Sign(message []byte) ([]byte, error) {
	return s.whole.Sign(append([]byte(s.space), message...))
}

func (s spaceSigner) Verify(message, signature []byte) bool {
	return s.whole.Verify(append([]byte(s.space), message...), signature)
}
