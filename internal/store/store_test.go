package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"github.com/sotto/sotto/internal/home"
)

var noon = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func open(t testing.TB, h home.Home) *Store {
	t.Helper()
	s := must(Open(t.Context(), h))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func fresh(t testing.TB) (*Store, home.Home) {
	t.Helper()
	h := home.At(filepath.Join(t.TempDir(), "a home? 100% #1"))
	return open(t, h), h
}

func execute(t testing.TB, s *Store, statement string) {
	t.Helper()
	must(s.db.ExecContext(t.Context(), statement))
}

// everythingIn returns the names and contents of all files under dir, and checks their modes.
func everythingIn(t *testing.T, dir string) []byte {
	t.Helper()
	var all []byte
	check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		check(err)
		want := fs.FileMode(0o700)
		if !entry.IsDir() {
			want, all = 0o600, append(append(all, entry.Name()...), must(os.ReadFile(path))...)
		}
		if got := must(entry.Info()).Mode().Perm(); got != want {
			t.Errorf("%s has mode %o", path, got)
		}
		return nil
	}))
	return all
}

func TestWhatIsStoredComesBackButIsNotOnTheDisk(t *testing.T) {
	s, h := fresh(t)
	ctx := t.Context()
	member := Member{Name: "Wilhelmina", Role: RoleOwner, Voice: json.RawMessage(`[0.123456]`), Face: json.RawMessage(`[0.654321]`)}
	said := Transcript{Time: noon, Room: "office", Member: "Wilhelmina", Text: "marmalade"}
	incident := Incident{noon, "hall", []Refusal{{noon, "Wilhelmina", "denied", ""}}, []byte("photograph")}
	check(s.PutMember(ctx, member))
	check(s.PutSetting(ctx, "cuts/Wilhelmina", "marmalade"))
	check(s.AddTranscript(ctx, said))
	check(s.Deliver(ctx, noon, "Wilhelmina", "marmalade"))
	check(s.AddVisitor(ctx, noon, "hall", []byte("photograph")))
	path := must(s.WriteIncident(ctx, incident))
	must(s.Append(ctx, Entry{
		Time: noon, Kind: KindActed, Member: "Wilhelmina", Room: "wilhelmina's room",
		Targets: []string{"light.wilhelmina"}, ActionHash: []byte("plain action hash"),
	}))

	assertUnreadable := func() {
		disk := bytes.ToLower(everythingIn(t, h.DataDir))
		for _, private := range []string{"wilhelmina", "marmalade", "0.123456", "0.654321", "photograph", "cghvdg9ncmfw", "plain action"} {
			if bytes.Contains(disk, []byte(private)) {
				t.Errorf("%q is readable", private)
			}
		}
		if !bytes.Contains(disk, []byte(KindActed)) {
			t.Error("the search does not see what is in the clear")
		}
	}
	assertUnreadable()
	check(s.Close())
	assertUnreadable()

	s = open(t, h)
	var setting string
	for _, pair := range [][2]any{
		{must(s.Members(ctx)), []Member{member}},
		{must(s.Setting(ctx, "cuts/Wilhelmina", &setting)), true},
		{must(s.Setting(ctx, "unset", &setting)), false},
		{must(s.Transcripts(ctx, "WILHELMINA")), []Transcript{said}},
		{must(s.Inbox(ctx, "wilhelmina")), []Message{{noon, "marmalade"}}},
		{len(must(s.Inbox(ctx, "Ben"))) + len(must(s.Transcripts(ctx, ""))), 0},
		{must(s.VisitorsBefore(ctx, 100, 100)), []Numbered[Visitor]{{1, Visitor{noon, "hall", []byte("photograph")}}}},
		{must(s.IncidentFiles()), []string{path}},
		{must(s.ReadIncident(path)), incident},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %+v, want %+v", pair[0], pair[1])
		}
	}
	if setting != "marmalade" {
		t.Errorf("setting %q", setting)
	}
}

func TestASealedValueOpensOnlyInItsOwnRow(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	for _, name := range []string{"Ada", "Ben"} {
		check(s.PutMember(ctx, Member{Name: name, Role: RoleMember}))
		check(s.Deliver(ctx, noon, name, "for "+name))
	}
	execute(t, s, `UPDATE inbox SET owner = (SELECT owner FROM inbox WHERE id = 2);
		UPDATE members SET sealed = (SELECT min(sealed) FROM members)`)
	if messages, err := s.Inbox(ctx, "Ben"); !errors.Is(err, ErrDamaged) {
		t.Errorf("Ben read %v, %v", messages, err)
	}
	if _, err := s.Members(ctx); !errors.Is(err, ErrDamaged) {
		t.Errorf("members: %v", err)
	}
	path := must(s.WriteIncident(ctx, Incident{Time: noon}))
	backdated := strings.Replace(path, "2026-05", "2025-05", 1)
	check(os.Rename(path, backdated))
	if _, err := s.ReadIncident(backdated); !errors.Is(err, ErrDamaged) {
		t.Errorf("incident: %v", err)
	}
}

func TestRetention(t *testing.T) {
	s, h := fresh(t)
	ctx := t.Context()
	check(s.AddTranscript(ctx, Transcript{Time: noon, Member: "Ada", Text: "asked"}))
	check(s.AddTranscript(ctx, Transcript{Time: noon, Member: "Ada", Text: "idle", Idle: true}))
	check(s.AddTranscript(ctx, Transcript{Time: noon, Text: "gossip", Idle: true}))
	check(s.AddVisitor(ctx, noon, "hall", []byte("jpeg")))
	check(s.Deliver(ctx, noon, "Ada", "balance"))
	if guests := must(s.Transcripts(ctx, "")); len(guests) != 1 || guests[0].Text != "" {
		t.Errorf("a guest's idle chatter: %+v", guests)
	}
	var sealed []byte
	check(s.db.QueryRowContext(ctx, `SELECT sealed FROM visitors`).Scan(&sealed))
	for _, step := range []struct {
		age  time.Duration
		kept int
	}{{23 * time.Hour, 5}, {24 * time.Hour, 3}, {167 * time.Hour, 3}, {168 * time.Hour, 0}} {
		check(s.Prune(ctx, noon.Add(step.age)))
		kept := len(must(s.Transcripts(ctx, "Ada"))) + len(must(s.Transcripts(ctx, ""))) + len(must(s.VisitorsBefore(ctx, 100, 100))) + len(must(s.Inbox(ctx, "Ada")))
		if onDisk := bytes.Contains(everythingIn(t, h.DataDir), sealed); kept != step.kept || onDisk != (kept > 0) {
			t.Errorf("after %v: %d kept, want %d; snapshot on disk: %v", step.age, kept, step.kept, onDisk)
		}
	}
}

func TestALongReadDoesNotHoldUpPruning(t *testing.T) {
	s, h := fresh(t)
	appendSome(t, s, 2)
	start := time.Now()
	check(open(t, h).each(t.Context(), func(*sql.Rows) error { return s.Prune(t.Context(), noon) }, `SELECT id FROM ledger`))
	if waited := time.Since(start); waited > 4*time.Second {
		t.Errorf("writers were held for %v", waited)
	}
}

func TestAKeyIsNeverReplaced(t *testing.T) {
	s, h := fresh(t)
	check(s.Close())
	key := must(os.ReadFile(h.KeyFile))
	for text, want := range map[string]error{strings.Repeat("ab", keyBytes): ErrWrongKey, "short": ErrWrongKey, "": ErrWrongKey} {
		check(os.WriteFile(h.KeyFile, []byte(text), 0o600))
		if _, err := Open(t.Context(), h); !errors.Is(err, want) || string(must(os.ReadFile(h.KeyFile))) != text {
			t.Errorf("key %q: %v", text, err)
		}
	}
	check(os.Remove(h.KeyFile))
	for range 2 {
		if _, err := Open(t.Context(), h); !errors.Is(err, ErrKeyLost) {
			t.Errorf("no key: %v", err)
		}
	}
	check(os.WriteFile(h.KeyFile, key, 0o600))
	check(os.Chmod(h.KeyFile, 0o644))
	if _, err := Open(t.Context(), h); err == nil || !strings.Contains(err.Error(), "chmod 600") {
		t.Errorf("a readable key: %v", err)
	}
	check(os.Chmod(h.KeyFile, 0o600))
	open(t, h)
}

func TestKeyInTheKeychain(t *testing.T) {
	keyring.MockInit()
	h := home.At(t.TempDir())
	h.Keychain = true
	secret := open(t, h).Secret("permits")
	if s := open(t, h); !bytes.Equal(s.Secret("permits"), secret) || bytes.Equal(s.Secret("other"), secret) {
		t.Error("a secret must last, and differ by purpose")
	}
	if _, err := os.Stat(h.KeyFile); err == nil {
		t.Error("the key is in a file too")
	}
	keyring.MockInitWithError(errors.New("locked"))
	if _, err := Open(t.Context(), h); err == nil || !strings.Contains(err.Error(), "keychain did not answer") {
		t.Errorf("locked: %v", err)
	}
	keyring.MockInit()
	if _, err := Open(t.Context(), h); !errors.Is(err, ErrKeyLost) {
		t.Errorf("emptied: %v", err)
	}
}

func TestAForeignDatabaseIsRefused(t *testing.T) {
	s, h := fresh(t)
	execute(t, s, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	check(s.Close())
	if _, err := Open(t.Context(), h); !errors.Is(err, ErrNewerFormat) || !strings.Contains(err.Error(), "format 999") {
		t.Errorf("newer: %v", err)
	}
	check(os.WriteFile(filepath.Join(h.DataDir, databaseName), bytes.Repeat([]byte("junk"), 2000), 0o600))
	if _, err := Open(t.Context(), h); err == nil || !strings.Contains(err.Error(), databaseName) {
		t.Errorf("junk: %v", err)
	}
}

func TestSeveralOpenAndAppendAtOnce(t *testing.T) {
	h := home.At(t.TempDir())
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			s := open(t, h)
			for range 10 {
				must(s.Append(t.Context(), Entry{Time: noon, Kind: KindVisitor}))
				check(s.Deliver(t.Context(), noon, "Ada", "hello"))
				must(s.VerifyLedger(t.Context()))
			}
		})
	}
	writers.Wait()
	if count := must(open(t, h).VerifyLedger(t.Context())); count != 40 {
		t.Errorf("%d entries", count)
	}
}

func TestNames(t *testing.T) {
	for _, pair := range [][2]string{{"Zoë", "ZOE\u0308"}, {"Mary Ann", " mary  ann"}, {"O’Neil", "o'neil"}} {
		if !SameName(pair[0], pair[1]) {
			t.Errorf("%q are two members", pair)
		}
	}
	for _, name := range []string{"", " ", "../x", "a\nb", "a\x1b[2J", strings.Repeat("a", 65)} {
		if (Member{Name: name, Role: RoleMember}).Check() == nil {
			t.Errorf("%q passed", name)
		}
	}
}
