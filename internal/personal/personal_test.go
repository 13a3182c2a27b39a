package personal_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit/hometest"
)

const owner, member = hometest.Owner, hometest.Member

var noon, check = hometest.Noon, hometest.Check

func must[T any](value T, err error) T { return hometest.Must(value, err) }

// sealedValues returns every blob of every table, and every incident, whatever they are for.
func sealedValues(t *testing.T, s *store.Store) (values [][]byte) {
	each := func(query string, use func(value any)) {
		rows := must(s.DB().QueryContext(t.Context(), query))
		defer rows.Close()
		for rows.Next() {
			var value any
			check(rows.Scan(&value))
			use(value)
		}
		check(rows.Err())
	}
	each(`SELECT 'SELECT "' || c.name || '" FROM ' || t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`, func(query any) {
		each(query.(string), func(value any) {
			if blob, ok := value.([]byte); ok && len(blob) > 128 {
				values = append(values, blob)
			}
		})
	})
	for _, path := range must(s.IncidentFiles()) {
		values = append(values, must(os.ReadFile(path)))
	}
	return values
}

// plainText reads a value as the key's holder could, without knowing its row: GCM is a counter mode.
func plainText(s *store.Store, sealed []byte) string {
	root := must(hex.DecodeString(strings.TrimSpace(string(s.KeyText()))))
	block := must(aes.NewCipher(must(hkdf.Expand(sha256.New, root, "sotto sealing", 32))))
	if rest, ok := bytes.CutPrefix(sealed, []byte("redacted")); ok {
		sealed = rest[sha256.Size:]
	}
	plain := make([]byte, len(sealed)-12-16)
	cipher.NewCTR(block, slices.Concat(sealed[:12], []byte{0, 0, 0, 2})).XORKeyStream(plain, sealed[12:len(sealed)-16])
	return string(plain)
}

func TestForgettingLeavesNothing(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	ctx := t.Context()
	traces := func() (found [][]byte) {
		for _, sealed := range sealedValues(t, s) {
			text := plainText(s, sealed)
			if !json.Valid([]byte(text)) {
				t.Fatalf("a value was not read: %q", text)
			}
			var picture struct{ Snapshot []byte }
			_ = json.Unmarshal([]byte(text), &picture)
			if strings.Contains(strings.ToLower(text+string(picture.Snapshot)), strings.ToLower(member)) {
				found = append(found, sealed)
			}
		}
		return found
	}
	before, others, entries := traces(), must(personal.Gather(ctx, s, noon, owner)), must(s.VerifyLedger(ctx))
	if len(before) < 20 {
		t.Fatalf("only %d values name the member", len(before))
	}
	check(personal.Forget(ctx, s, noon, " BENEDIKT "))

	for _, sealed := range traces() {
		t.Errorf("still kept: %s", plainText(s, sealed))
	}
	for _, file := range must(filepath.Glob(filepath.Join(h.DataDir, "sotto.db*"))) {
		disk := must(os.ReadFile(file))
		if slices.ContainsFunc(before, func(sealed []byte) bool { return bytes.Contains(disk, sealed[:40]) }) {
			t.Errorf("an erased value is still in %s", file)
		}
	}
	if left := must(s.Traces(ctx, member)); !reflect.DeepEqual(left, store.Traces{}) {
		t.Errorf("still kept: %+v", left)
	}
	if n, err := s.VerifyLedger(ctx); err != nil || n != entries+1 {
		t.Errorf("the ledger has %d entries, from %d: %v", n, entries, err)
	}
	want := strings.ReplaceAll(string(must(json.Marshal(others))), member, store.Forgotten)
	if got := string(must(json.Marshal(must(personal.Gather(ctx, s, noon, owner))))); got != want {
		t.Errorf("the owner had\n%s\nand has\n%s", want, got)
	}
	if files := must(s.IncidentFiles()); len(files) != 2 {
		t.Errorf("%d incidents are left, want the owner's and the guest's", len(files))
	}
}

func TestTheLastOwnerStaysOnceTheHouseIsGuarded(t *testing.T) {
	t.Parallel()
	s, _ := hometest.Furnish(t)
	ctx, guard := t.Context(), hometest.Guard(t, s)
	for _, key := range must(guard.Keys(ctx, owner)) { // revoking is free, and must not open a way round
		if err := personal.Forget(ctx, s, noon, owner); !errors.Is(err, personal.ErrLastOwner) {
			t.Fatal(err)
		}
		check(guard.RevokeKey(ctx, key.ID))
	}
	if err := personal.Forget(ctx, s, noon, owner); !errors.Is(err, personal.ErrLastOwner) {
		t.Fatal(err)
	}
	if err := personal.Forget(ctx, s, noon, ""); !errors.Is(err, personal.ErrNoMember) {
		t.Fatal(err)
	}
	check(enrol.Amend(ctx, s, noon, store.Member{Name: member, Role: store.RoleOwner}))
	check(personal.Forget(ctx, s, noon, owner))
}

func TestAnExportHasAllOfTheirsAndNothingElse(t *testing.T) {
	t.Parallel()
	s, _ := hometest.Furnish(t)
	text := must(json.Marshal(must(personal.Gather(t.Context(), s, noon, "benedikt"))))
	var parts map[string]json.RawMessage
	check(json.Unmarshal(text, &parts))
	for name, part := range parts {
		if slices.Contains([]string{"null", "[]", "{}"}, string(part)) {
			t.Errorf("%s is empty", name)
		}
	}
	shared := base64.StdEncoding.EncodeToString([]byte("a guest beside " + member))
	for _, other := range []string{owner, "guest", "where is", "oats", "cookie", "push.example/", shared} {
		if bytes.Contains(text, []byte(other)) {
			t.Errorf("it has %q: %s", other, text)
		}
	}
}

func TestBringingBackIsAnEnrolment(t *testing.T) {
	t.Parallel()
	guarded, _ := hometest.Furnish(t)
	ctx, export := t.Context(), must(personal.Gather(t.Context(), guarded, noon, member))
	isBack := func(s *store.Store) {
		t.Helper()
		got := must(personal.Gather(ctx, s, noon, member))
		if !reflect.DeepEqual([]any{got.Member, got.Transcripts, got.Inbox}, []any{export.Member, export.Transcripts, export.Inbox}) ||
			len(got.Agenda) != len(export.Agenda) || len(got.Keys) != 1 || got.Keys[0].Passkey != nil || len(got.StandingAllows) > 0 {
			t.Errorf("came back as %+v", got)
		}
	}

	fresh := hometest.Open(t, home.At(t.TempDir()))
	for range 2 { // the second time adds nothing
		if must(export.BringBack(ctx, fresh, noon)) {
			t.Error("it waits in a new home")
		}
		isBack(fresh)
	}
	twin := export
	twin.Member.Name, twin.Member.Face, twin.Keys = "Twin", nil, nil
	if _, err := twin.BringBack(ctx, fresh, noon); !errors.Is(err, enrol.ErrTaken) {
		t.Errorf("the same voice under another name: %v", err)
	}

	check(personal.Forget(ctx, guarded, noon, member))
	waits := must(export.BringBack(ctx, guarded, noon))
	if _, found, _ := guarded.Member(ctx, member); !waits || found || len(must(guarded.Transcripts(ctx, member))) > 0 {
		t.Fatalf("unsigned, it waits: %v, and is a member: %v", waits, found)
	}
	held := must(enrol.AllHeld(ctx, guarded))
	must(must(held[len(held)-1].Enrolment()).Save(ctx, guarded, noon))
	isBack(guarded)
}

func TestBringingBackDoublesNothingThatHasMovedOn(t *testing.T) {
	t.Parallel()
	s, _ := hometest.Furnish(t)
	ctx, earlier := t.Context(), must(s.Belongings(t.Context(), member))
	for _, item := range earlier.Agenda {
		switch string(item["kind"]) {
		case `"alarm"`:
			item["due"] = json.RawMessage(`"2026-04-27T07:00:00Z"`)
		case `"reminder"`:
			delete(item, "missed")
		case `"note"`:
			delete(item, "meaning")
		}
	}
	check(s.AddBelongings(ctx, noon, member, earlier))
	if now := must(s.Belongings(ctx, member)).Agenda; len(now) != len(earlier.Agenda) {
		t.Errorf("%d rows became %d", len(earlier.Agenda), len(now))
	}
}
