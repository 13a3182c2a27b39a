// Package storetest checks that an approval.Store keeps the promises that a guard relies on.
package storetest

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
)

// Open returns two handles on one new, empty store, as two daemons would hold them.
// A store that cannot be shared returns itself twice.
type Open func(t *testing.T) (a, b approval.Store)

// Run runs the whole suite.
func Run(t *testing.T, open Open) {
	for name, test := range map[string]func(*testing.T, approval.Store, approval.Store){
		"a record comes back unchanged":        recordsRoundTrip,
		"shelves are searched and pruned":      shelves,
		"accounts and keys are kept":           accountsAndKeys,
		"any string is a name":                 oddNames,
		"a failed update changes nothing":      rollback,
		"a permit is spent once":               racingPermits,
		"the first answer wins":                racingAnswers,
		"a running total is never overdrawn":   racingTotals,
		"the limit on waiting requests holds":  racingWaiting,
		"expiry releases and is reported once": expiry,
	} {
		t.Run(name, func(t *testing.T) {
			a, b := open(t)
			test(t, a, b)
		})
	}
}

var start = time.Date(2030, 5, 6, 7, 8, 9, 123456789, time.UTC)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func update(t *testing.T, s approval.Store, write func(approval.Tx) error) {
	t.Helper()
	must(t, s.Update(t.Context(), approval.Durable, write))
}

func view(t *testing.T, s approval.Store, read func(approval.Tx)) {
	t.Helper()
	must(t, s.View(t.Context(), func(tx approval.Tx) error { read(tx); return nil }))
}

func same(t *testing.T, got, want any) {
	t.Helper()
	gotJSON, gotErr := json.Marshal(got)
	wantJSON, wantErr := json.Marshal(want)
	must(t, gotErr, wantErr)
	if string(gotJSON) != string(wantJSON) {
		t.Fatalf("got  %s\nwant %s", gotJSON, wantJSON)
	}
}

func record(id, caller string, shelf approval.Shelf, until time.Duration) approval.Record {
	return approval.Record{
		Request: approval.Request{ID: id, Action: approval.Action{Type: "test"}},
		Caller:  caller, Shelf: shelf, Until: start.Add(until),
	}
}

func idsOn(t *testing.T, tx approval.Tx, shelf approval.Shelf, due time.Duration) []string {
	t.Helper()
	records, err := tx.Records(shelf, start.Add(due))
	must(t, err)
	ids := []string{}
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	return ids
}

func recordsRoundTrip(t *testing.T, a, b approval.Store) {
	want := record("one", "client 'x'", approval.ShelfWaiting, time.Second)
	want.Action = approval.Action{
		Type: "send_money", Amount: new(decimal.RequireFromString("0.000000001")), Counterparty: "Zoë <\x00>\u2028",
		Targets: []approval.Target{{ID: "a", Name: "b", Class: "c"}},
		Params:  map[string]any{"large": uint64(1<<64 - 1), "list": []any{nil, 0.1, "1"}},
	}
	var err error
	want.Hash, err = want.Action.Hash()
	must(t, err)
	want.State, want.Tier, want.Reserved, want.Superseded = approval.Waiting, approval.Voice, true, []time.Time{start}
	want.Command = presence.Stamp{Member: "ada", Score: 0.5, Band: presence.Accept, Speech: time.Second}
	must(t, a.Update(t.Context(), approval.Deferred, func(tx approval.Tx) error { return tx.PutRecord(want) }))
	view(t, b, func(tx approval.Tx) {
		got, err := tx.Record("one")
		must(t, err)
		same(t, got, want)
		if _, err := tx.Record("ONE"); !errors.Is(err, approval.ErrNotFound) {
			t.Errorf("an unknown id gave %v", err)
		}
	})
}

func shelves(t *testing.T, a, b approval.Store) {
	update(t, a, func(tx approval.Tx) error {
		return errors.Join(
			tx.PutRecord(record("due", "x", approval.ShelfWaiting, 5)),
			tx.PutRecord(record("later", "x", approval.ShelfWaiting, 6)),
			tx.PutRecord(record("other", "y", approval.ShelfWaiting, 1)),
			tx.PutRecord(record("moved", "x", approval.ShelfWaiting, 1)),
			tx.PutRecord(record("moved", "x", approval.ShelfPermitted, 2)),
			tx.PutRecord(record("unreported", "x", approval.ShelfUnreported, 5)),
			tx.PutRecord(record("old", "x", approval.ShelfClosed, 5)),
			tx.PutRecord(record("recent", "x", approval.ShelfClosed, 6)),
			tx.Prune(start.Add(5)),
		)
	})
	view(t, b, func(tx approval.Tx) {
		same(t, idsOn(t, tx, approval.ShelfWaiting, 5), []string{"due", "other"})
		same(t, idsOn(t, tx, approval.ShelfPermitted, time.Hour), []string{"moved"})
		same(t, idsOn(t, tx, approval.ShelfUnreported, time.Hour), []string{})
		same(t, idsOn(t, tx, approval.ShelfClosed, time.Hour), []string{"recent"})
		waiting, err := tx.CountWaiting("x")
		must(t, err)
		same(t, waiting, 2)
	})
}

func accountsAndKeys(t *testing.T, a, b approval.Store) {
	account := approval.Account{
		Totals:   []approval.Total{{Currency: "EUR", Sum: decimal.New(15, -1), Hours: []approval.Spending{{Hour: 7, Amount: decimal.New(15, -1)}}}},
		Failures: []time.Time{start}, RecentWords: []byte{0, 255},
	}
	keys := []approval.Key{{ID: "1", User: "ada", Point: []byte{4, 0}}, {ID: "2", User: "ada"}, {ID: "3", User: "ben"}, {ID: "4", User: "ada"}}
	update(t, a, func(tx approval.Tx) error {
		return errors.Join(tx.PutAccount("ada", approval.Account{}), tx.PutAccount("ada", account),
			tx.PutKey(keys[3]), tx.PutKey(keys[2]), tx.PutKey(keys[1]), tx.PutKey(keys[0]), tx.DeleteKey("4"))
	})
	view(t, b, func(tx approval.Tx) {
		ada, adaErr := tx.Account("ada")
		ben, benErr := tx.Account("ben")
		held, heldErr := tx.Keys("ada")
		key, keyErr := tx.Key("3")
		must(t, adaErr, benErr, heldErr, keyErr)
		same(t, []any{ada, ben, held, key}, []any{account, approval.Account{}, keys[:2], keys[2]})
		if _, err := tx.Key("4"); !errors.Is(err, approval.ErrUnknownKey) {
			t.Errorf("a deleted key gave %v", err)
		}
	})
}

func oddNames(t *testing.T, a, b approval.Store) {
	names := []string{"", "ada", "Ada", "ada ", "ada\x00", `\x616461`, "'; --", "Zoë"}
	update(t, a, func(tx approval.Tx) error {
		for i, name := range names {
			must(t, tx.PutAccount(name, approval.Account{RecentWords: []byte{byte(i)}}),
				tx.PutRecord(record(name, name, approval.ShelfWaiting, 1)), tx.PutKey(approval.Key{ID: name, User: name}))
		}
		return nil
	})
	view(t, b, func(tx approval.Tx) {
		for i, name := range names {
			account, accountErr := tx.Account(name)
			waiting, waitingErr := tx.CountWaiting(name)
			keys, keysErr := tx.Keys(name)
			must(t, accountErr, waitingErr, keysErr)
			same(t, []any{account.RecentWords, waiting, len(keys)}, []any{[]byte{byte(i)}, 1, 1})
		}
		if _, err := tx.Record("\xff"); !errors.Is(err, approval.ErrNotFound) {
			t.Errorf("an id that is not UTF-8 gave %v", err)
		}
	})
}

func rollback(t *testing.T, a, b approval.Store) {
	update(t, a, func(tx approval.Tx) error {
		return errors.Join(tx.PutKey(approval.Key{ID: "kept", User: "ada"}),
			tx.PutRecord(record("waiting", "x", approval.ShelfWaiting, 1)), tx.PutRecord(record("old", "x", approval.ShelfClosed, 1)))
	})
	state := func(tx approval.Tx) []any {
		waiting, waitingErr := tx.CountWaiting("x")
		account, accountErr := tx.Account("ada")
		keys, keysErr := tx.Keys("ada")
		must(t, waitingErr, accountErr, keysErr)
		return []any{idsOn(t, tx, approval.ShelfWaiting, 9), idsOn(t, tx, approval.ShelfClosed, 9), waiting, account, keys}
	}
	var before []any
	view(t, b, func(tx approval.Tx) { before = state(tx) })
	failure := errors.New("failure")
	err := a.Update(t.Context(), approval.Durable, func(tx approval.Tx) error {
		must(t, tx.PutRecord(record("waiting", "x", approval.ShelfClosed, 9)), tx.Prune(start.Add(5)),
			tx.PutAccount("ada", approval.Account{RecentWords: []byte{1}}), tx.DeleteKey("kept"), tx.PutKey(approval.Key{ID: "new", User: "ada"}))
		same(t, idsOn(t, tx, approval.ShelfClosed, 9), []string{"waiting"})
		return failure
	})
	if !errors.Is(err, failure) {
		t.Fatalf("Update returned %v", err)
	}
	for _, s := range []approval.Store{a, b} {
		view(t, s, func(tx approval.Tx) { same(t, state(tx), before) })
	}
}
