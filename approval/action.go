package approval

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"
)

// ErrBadAction is wrapped by every error about an action that has no canonical form.
var ErrBadAction = errors.New("bad action")

// An Action is one call that would run, with its targets already resolved.
type Action struct {
	Type    string   // "lock.unlock", "send_money"
	Targets []Target // after groups and scenes are expanded

	// Params holds JSON values. An action that a Guard returns, or that was read from JSON, has them
	// as nil, bool, string, int (whole numbers), float64, json.Number (what neither can hold exactly),
	// []any and map[string]any.
	Params map[string]any

	Amount            *decimal.Decimal
	Currency          string // ISO 4217 code; without one, an amount cannot be compared with a limit
	Counterparty      string // who is paid or written to
	KnownCounterparty bool

	Source Source
	Origin string // what FromContent refers to, such as "an email"
}

// A Target is one thing that an action works on.
type Target struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Class is the device class: "garage", "gate" or "door" on such covers,
	// and "entrance" on a switch that works one.
	Class string `json:"class,omitempty"`
}

// A Hash is the SHA-256 of an action's canonical JSON.
type Hash [sha256.Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText writes the hash in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads a hash in hexadecimal.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return errors.New("an action hash is 64 hexadecimal digits")
	}
	_, err := hex.Decode(h[:], text)
	return err
}

// Hash covers every field of the action. Numbers count by value, so 5 and 5.0 hash alike.
func (a Action) Hash() (Hash, error) {
	var buffer [512]byte
	canonical, err := a.appendJSON(buffer[:0])
	if err != nil {
		return Hash{}, err
	}
	return sha256.Sum256(canonical), nil
}

// TargetIDs returns the ids of the targets, in order.
func (a Action) TargetIDs() []string {
	ids := make([]string, len(a.Targets))
	for i, target := range a.Targets {
		ids[i] = target.ID
	}
	return ids
}

// clone returns a copy that shares nothing with a, and has its parameters in their plain form.
func (a Action) clone() (Action, error) {
	a.Targets = slices.Clone(a.Targets)
	if a.Amount != nil {
		a.Amount = new(*a.Amount)
	}
	if len(a.Params) == 0 {
		a.Params = nil
		return a, nil
	}
	params, err := plain(a.Params, &budget{})
	a.Params, _ = params.(map[string]any)
	return a, err
}

func badAction(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrBadAction, fmt.Sprintf(format, args...))
}
