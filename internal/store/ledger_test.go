package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func appendSome(t testing.TB, s *Store, count int) {
	t.Helper()
	for range count {
		must(s.Append(t.Context(), Entry{Time: noon, Kind: KindActed, Member: "Ada", Type: "light.turn_on"}))
	}
}

func TestAnEntryComesBackWithItsHashKeyed(t *testing.T) {
	s, _ := fresh(t)
	want := Entry{
		Time: noon.Local(), Kind: KindAsked, Room: "living room", Member: "Ada", Request: "R1", Type: "lock.unlock",
		Targets: []string{"lock.front_door"}, ActionHash: bytes.Repeat([]byte{7}, 32),
		Tier: "voice", Rule: "doors", Source: "user_voice", Proof: "face", Cause: "policy",
	}
	want.ID = must(s.Append(t.Context(), want))
	got := must(s.Entries(t.Context(), 0))[0]
	if len(got.ActionHash) != 32 || bytes.Equal(got.ActionHash, want.ActionHash) {
		t.Errorf("hash %x", got.ActionHash)
	}
	if want.ActionHash = got.ActionHash; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWordsAreKeptOutOfTheLedger(t *testing.T) {
	s, _ := fresh(t)
	const words = "send Sam $50"
	for field := range reflect.TypeFor[Entry]().Fields() {
		entry := Entry{Time: noon, Kind: KindActed}
		switch value := reflect.ValueOf(&entry).Elem().FieldByIndex(field.Index); value.Interface().(type) {
		case string:
			value.SetString(words)
		case []string:
			value.Set(reflect.ValueOf([]string{words}))
		default:
			continue
		}
		if _, err := s.Append(t.Context(), entry); field.Name == "Rule" {
			if got := must(s.Entries(t.Context(), 1)); err != nil || got[0].Rule != "send_Sam_50" {
				t.Errorf("an owner's name for a rule: %v, %v", got, err)
			}
		} else if err == nil || strings.Contains(err.Error(), "Sam") {
			t.Errorf("%s: %v", field.Name, err)
		}
	}
}

func TestWhyGathersOneRequest(t *testing.T) {
	s, _ := fresh(t)
	for _, request := range []string{"a", "", "b", "a", ""} {
		must(s.Append(t.Context(), Entry{Time: noon, Kind: KindAsked, Request: request}))
	}
	for id, want := range map[int64][]int64{4: {1, 4}, 2: {2}, 3: {3}} {
		var got []int64
		for _, e := range must(s.Why(t.Context(), id)) {
			got = append(got, e.ID)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("why %d: %v", id, got)
		}
	}
}

func TestTamperingShowsAndGoesOnShowing(t *testing.T) {
	removeHead := func(s *Store) { check(os.Remove(s.headPath())) }
	garbleHead := func(s *Store) { check(os.WriteFile(s.headPath(), []byte("3"), 0o600)) }
	forgeHead := func(s *Store) {
		var hash []byte
		check(s.db.QueryRowContext(t.Context(), `SELECT hash FROM ledger WHERE id = 3`).Scan(&hash))
		check(os.WriteFile(s.headPath(), fmt.Appendf(nil, "%19d %x %x\n", 3, hash, hash), 0o600))
	}
	for name, c := range map[string]struct {
		sql  string
		head func(*Store)
		want string
	}{
		"edited":          {`UPDATE ledger SET kind = 'refused' WHERE id = 2`, nil, "Entry 2 was changed"},
		"last edited":     {`UPDATE ledger SET time = 1 WHERE id = 5`, nil, "Entry 5 was changed"},
		"removed":         {`DELETE FROM ledger WHERE id = 3`, nil, "Entry 3 is missing"},
		"first removed":   {`DELETE FROM ledger WHERE id < 3`, nil, "Entries 1 to 2 are missing"},
		"swapped":         {`UPDATE ledger SET id = -id WHERE id IN (2, 3); UPDATE ledger SET id = 5 + id WHERE id < 0`, nil, "Entry 2 was changed or moved"},
		"added":           {`INSERT INTO ledger SELECT 6, time, kind, request, sealed, hash, hash FROM ledger WHERE id = 5`, nil, "Entry 6 was changed"},
		"cut":             {`DELETE FROM ledger WHERE id > 3`, nil, "Entries 4 to 5 are missing"},
		"emptied":         {`DELETE FROM ledger`, nil, "Entries 1 to 5 are missing"},
		"head removed":    {`DELETE FROM ledger WHERE id > 3`, removeHead, "may have been cut off"},
		"head garbled":    {`DELETE FROM ledger WHERE id > 3`, garbleHead, "may have been cut off"},
		"head forged":     {`DELETE FROM ledger WHERE id > 3`, forgeHead, "may have been cut off"},
		"nothing is left": {`DELETE FROM ledger`, removeHead, "may have been cut off"},
	} {
		t.Run(name, func(t *testing.T) {
			s, h := fresh(t)
			appendSome(t, s, 5)
			must(s.VerifyLedger(t.Context()))
			execute(t, s, c.sql)
			if c.head != nil {
				c.head(s)
			}
			for range 3 {
				s = open(t, h)
				if _, err := s.VerifyLedger(t.Context()); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), c.want) {
					t.Fatalf("got %v, want %s", err, c.want)
				}
				appendSome(t, s, 3)
			}
		})
	}
}

// A crash or a power cut leaves an earlier head, and must never raise the alarm. A cut below the head must.
func TestCrashesAreNotTampering(t *testing.T) {
	s, _ := fresh(t)
	rapid.Check(t, func(r *rapid.T) {
		execute(t, s, `DELETE FROM ledger`)
		check(s.moveHead(origin))
		heads := [][]byte{must(os.ReadFile(s.headPath()))}
		for _, crash := range rapid.SliceOfN(rapid.Bool(), 1, 5).Draw(r, "crashes") {
			appendSome(t, s, 1)
			heads = append(heads, must(os.ReadFile(s.headPath())))
			if crash {
				check(os.WriteFile(s.headPath(), rapid.SampledFrom(heads).Draw(r, "head"), 0o600))
			}
			if _, err := s.VerifyLedger(t.Context()); err != nil {
				r.Fatal(err)
			}
		}
		appendSome(t, s, 1)
		execute(t, s, fmt.Sprint(`DELETE FROM ledger WHERE id >= `, rapid.IntRange(1, len(heads)).Draw(r, "cut")))
		appendSome(t, s, rapid.IntRange(0, 3).Draw(r, "later"))
		if _, err := s.VerifyLedger(t.Context()); err == nil {
			r.Fatal("the cut does not show")
		}
	})
}

// BenchmarkAppend shows that the cost does not grow with the ledger.
func BenchmarkAppend(b *testing.B) {
	for _, size := range []int{1, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s, _ := fresh(b)
			execute(b, s, fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
				INSERT INTO ledger SELECT i, 0, 'acted', hex(randomblob(8)), zeroblob(156), zeroblob(32), zeroblob(32) FROM n;
				PRAGMA wal_checkpoint(TRUNCATE)`, size))
			for b.Loop() {
				appendSome(b, s, 1)
			}
		})
	}
}
