package approval

import (
	"context"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/presence"
)

// A Store keeps all of a guard's state. Guards that share a Store and a Signer act as one.
// Package storetest checks an implementation.
type Store interface {
	// View runs read on a consistent state.
	View(ctx context.Context, read func(Tx) error) error
	// Update runs write once, as if no other transaction ran meanwhile, in any process.
	// If write returns an error, nothing changes and Update returns that error.
	Update(ctx context.Context, d Durability, write func(Tx) error) error
}

// Durability says whether a transaction must outlast a power cut.
type Durability uint8

const (
	// Durable is on disk, with every transaction before it, when Update returns.
	Durable Durability = iota
	// Deferred may be lost whole. It suits a new request, whose loss allows nothing.
	Deferred
)

// A Tx is one transaction, and sees its own writes. Neither side changes a value once it has been
// passed, so a store need not copy it.
type Tx interface {
	// Record returns ErrNotFound for an unknown id.
	Record(id string) (Record, error)
	PutRecord(Record) error
	// Records returns those on a shelf whose Until is not after due, in any order.
	Records(shelf Shelf, due time.Time) ([]Record, error)
	// CountWaiting counts a caller's records on ShelfWaiting.
	CountWaiting(caller string) (int, error)
	// Prune deletes the records on ShelfUnreported and ShelfClosed whose Until is not after now.
	Prune(now time.Time) error

	// Account returns the zero Account for an unknown user.
	Account(user string) (Account, error)
	PutAccount(user string, a Account) error

	// Key returns ErrUnknownKey for an unknown id.
	Key(id string) (Key, error)
	// Keys returns a user's keys, sorted by id.
	Keys(user string) ([]Key, error)
	PutKey(Key) error
	DeleteKey(id string) error
}

// A Shelf groups the records that need the same attention.
type Shelf uint8

// The shelves. Stores keep these numbers.
const (
	ShelfWaiting    Shelf = iota // for an answer
	ShelfPermitted               // for the permit to be spent
	ShelfUnreported              // expired, and not yet returned by Guard.Expire
	ShelfClosed                  // kept a while, so that late callers learn the outcome
)

// A Record is a request as a store keeps it. It survives a round trip through encoding/json.
// A store indexes ID, Caller, Shelf and Until, and need not look at the rest.
type Record struct {
	Request

	Caller string    `json:"caller"`
	Shelf  Shelf     `json:"shelf"`
	Until  time.Time `json:"until"` // when it is due to leave the shelf

	Command       presence.Stamp  `json:"command"`
	ReadBackEnded time.Time       `json:"read_back_ended,omitzero"`
	Superseded    []time.Time     `json:"superseded,omitempty"`  // earlier values of Expires, which a phone may have signed
	SpentBefore   decimal.Decimal `json:"spent_before,omitzero"` // the running total that it was rated with
	Reserved      bool            `json:"reserved,omitempty"`    // its amount is in that total
}
