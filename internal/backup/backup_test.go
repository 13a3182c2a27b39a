package backup

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"filippo.io/age"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit/hometest"
)

var (
	noon, check = hometest.Noon, hometest.Check
	quick       = Passphrase{"made up for the tests", 4}
)

func must[T any](value T, err error) T { return hometest.Must(value, err) }

func backUp(t testing.TB, s *store.Store, h home.Home) []byte {
	var file bytes.Buffer
	check(Write(t.Context(), &file, quick, h, s, noon))
	return file.Bytes()
}

func restore(t testing.TB, file []byte, h home.Home) (*store.Store, Report) {
	report := must(Restore(t.Context(), bytes.NewReader(file), quick, h, noon))
	return hometest.Open(t, h), report
}

func filesIn(dir string) map[string]string {
	files := map[string]string{}
	check(eachFile(dir, ".", func(name string, _ int64, content io.Reader) error {
		if filepath.Base(name) != "lock" {
			files[name] = string(must(io.ReadAll(content)))
		}
		return nil
	}))
	return files
}

type entry struct {
	tar.Header
	content []byte
}

func entriesOf(file []byte) (entries []entry) {
	for r := tar.NewReader(must(decrypt(bytes.NewReader(file), quick))); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return entries
		}
		entries = append(entries, entry{*must(header, err), must(io.ReadAll(r))})
	}
}

func tarOf(entries ...entry) []byte {
	var plain bytes.Buffer
	w := tar.NewWriter(&plain)
	for _, e := range entries {
		e.Size = int64(len(e.content))
		check(w.WriteHeader(&e.Header))
		must(w.Write(e.content))
	}
	check(w.Close())
	return plain.Bytes()
}

func archiveOf(entries ...entry) []byte {
	var file bytes.Buffer
	recipient := must(age.NewScryptRecipient(quick.text))
	recipient.SetWorkFactor(quick.work)
	w := must(age.Encrypt(&file, recipient))
	must(w.Write(tarOf(entries...)))
	check(w.Close())
	return file.Bytes()
}

func plainEntry(name, content string) entry { return entry{tar.Header{Name: name}, []byte(content)} }

func TestWhatIsBackedUpIsRestored(t *testing.T) {
	t.Parallel()
	h := home.At(t.TempDir())
	s, ctx := hometest.Open(t, h), t.Context()
	read := func(s *store.Store, h home.Home, entries int) []any {
		all := []any{must(s.Members(ctx)), must(s.Entries(ctx, 0))[:entries], must(os.ReadFile(h.ConfigFile)), filesIn(h.DataDir + "/incidents")}
		for _, m := range must(s.Members(ctx)) {
			all = append(all, must(s.Belongings(ctx, m.Name)))
		}
		return all
	}
	// Each round changes the same home further, since making a store is what takes the time.
	change := rapid.Custom(func(r *rapid.T) func() {
		name := rapid.SampledFrom([]string{"Zoë", "O’Neil", "李", "Ann Marie"}).Draw(r, "name")
		text, raw, forget := rapid.String().Draw(r, "text"), rapid.SliceOf(rapid.Byte()).Draw(r, "bytes"), rapid.IntRange(0, 3).Draw(r, "forget") == 0
		return func() {
			if forget {
				check(s.ForgetMember(ctx, name))
			}
			check(s.PutMember(ctx, store.Member{Name: name, Role: store.RoleMember}))
			check(s.AddTranscript(ctx, store.Transcript{Time: noon, Member: name, Text: text}))
			check(s.Deliver(ctx, noon, name, text))
			must(s.Append(ctx, store.Entry{Time: noon, Kind: store.KindActed, Member: name}))
			must(s.WriteIncident(ctx, store.Incident{Time: noon, Snapshot: raw, Refusals: []store.Refusal{{Member: name, Asked: text}}}))
			check(os.WriteFile(h.ConfigFile, raw, 0o600))
		}
	})
	target := home.At(t.TempDir())
	for seed := range 8 {
		for _, apply := range rapid.SliceOfN(change, 1, 4).Example(seed) {
			apply()
		}
		restored, report := restore(t, backUp(t, s, h), target)
		entries := int(must(s.VerifyLedger(ctx)))
		if !reflect.DeepEqual(read(s, h, entries), read(restored, target, entries)) || must(restored.VerifyLedger(ctx)) != int64(entries+1) || len(report.Warnings) != min(seed, 1) {
			t.Fatalf("seed %d: the homes differ; %v", seed, report)
		}
		check(restored.Close())
	}
}

func TestABackupBesideAWriterIsWhole(t *testing.T) {
	t.Parallel()
	h, stop := home.At(t.TempDir()), make(chan struct{})
	s, daemon := hometest.Open(t, h), hometest.Open(t, h)
	var writing sync.WaitGroup
	defer writing.Wait()
	defer close(stop)
	writing.Go(func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(time.Millisecond):
				must(daemon.Append(t.Context(), store.Entry{Time: noon, Kind: store.KindActed}))
			}
		}
	})
	for range 3 {
		before := must(s.VerifyLedger(t.Context()))
		restored, _ := restore(t, backUp(t, s, h), home.At(t.TempDir()))
		if n, err := restored.VerifyLedger(t.Context()); err != nil || n < before+2 {
			t.Errorf("%d entries, from %d: %v", n, before, err)
		}
	}
}

func TestABadFileChangesNothing(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	good := backUp(t, s, h)
	must(s.DB().ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`))
	newerDatabase := backUp(t, s, h)
	var oneMember bytes.Buffer
	check(WriteMember(&oneMember, quick, personal.Export{}))
	check(s.Close())
	entries := entriesOf(good)
	with := func(more entry) []byte { return archiveOf(append(slices.Clone(entries), more)...) }
	edited := func(name string, edit func([]byte) []byte) []byte {
		all := slices.Clone(entries)
		e := &all[slices.IndexFunc(all, func(e entry) bool { return e.Name == name })]
		if e.content = edit(slices.Clone(e.content)); e.content == nil {
			all = slices.DeleteFunc(all, func(e entry) bool { return e.Name == name })
		}
		return archiveOf(all...)
	}
	set := func(name, text string) []byte { return edited(name, func([]byte) []byte { return []byte(text) }) }
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1
	bad := map[error][][]byte{
		ErrNewer:     {set(manifestEntry, `{"sotto_backup":2}`), newerDatabase},
		ErrOneMember: {oneMember.Bytes()},
		ErrDamaged: {
			nil, []byte("a letter\n"), good[:50], good[:len(good)/2], good[:len(good)-1], append(slices.Clone(good), 0), flipped,
			set(keyEntry, strings.Repeat("0", 64)), set(keyEntry, "x"), set("data/sotto.db", ""), set("data/sotto.db", strings.Repeat("x", 9000)),
			edited("data/sotto.db", func(db []byte) []byte { return db[:len(db)/2] }), edited(keyEntry, func([]byte) []byte { return nil }),
			with(plainEntry(keyEntry, "again")), with(plainEntry(memberEntry, "{}")), with(plainEntry("../out", "x")), with(plainEntry("/out", "x")),
			with(plainEntry("data/incidents/../../../out.incident", "x")), with(plainEntry("data/sotto.db-wal", "x")),
			with(entry{Header: tar.Header{Name: "data/incidents/2026-05-01T120000Z-AAAAAAAA.incident", Typeflag: tar.TypeSymlink, Linkname: "../../key"}}),
		},
	}
	root := filepath.Dir(h.DataDir)
	before := filesIn(root)
	try := func(what string, file []byte, p Passphrase, want error) {
		if _, err := Restore(t.Context(), bytes.NewReader(file), p, h, noon); !errors.Is(err, want) {
			t.Errorf("%s: %v, want: %v", what, err, want)
		}
		if after := filesIn(root); !maps.Equal(before, after) {
			t.Fatalf("%s changed the home: %v", what, slices.Sorted(maps.Keys(after)))
		}
	}
	for want, files := range bad {
		for i, file := range files {
			try(fmt.Sprint("file ", i), file, quick, want)
		}
	}
	try("another passphrase", good, Passphrase{text: "something else"}, ErrPassphrase)
	defer must(h.Lock())()
	try("beside the daemon", good, quick, home.ErrRunning)
}

func TestNothingSpentOrRevokedComesBack(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	ctx, guard := t.Context(), hometest.Guard(t, s)
	action := approval.Action{Type: "light.turn_on", Targets: []approval.Target{{ID: "light.hall"}}, Source: approval.UserVoice}
	permit := must(guard.Start(ctx, noon, approval.Ask{Action: action, Asker: approval.Asker{User: hometest.Owner, Role: store.RoleOwner}})).Permit
	file := backUp(t, s, h)
	check(guard.Verify(ctx, noon, permit, action))
	check(guard.RevokeKey(ctx, must(guard.Keys(ctx, hometest.Member))[0].ID))
	check(must(clients.LoadTokens(ctx, s)).Revoke(ctx, "radio"))
	check(s.Deliver(ctx, noon, hometest.Member, "after the backup"))
	check(s.Close())
	check(os.WriteFile(h.PolicyFile, []byte("# edited"), 0o600))

	s, report := restore(t, file, h)
	if hometest.Guard(t, s).Verify(ctx, noon, permit, action) == nil {
		t.Error("a permit was spent twice")
	}
	e := must(personal.Gather(ctx, s, noon, hometest.Member))
	if len(e.Keys) != 1 || len(e.Browsers)+len(e.StandingAllows)+len(e.Requests) > 0 || len(must(clients.LoadTokens(ctx, s)).List()) > 0 {
		t.Errorf("came back: %+v", e)
	}
	if inbox := must(s.Inbox(ctx, hometest.Owner)); !strings.Contains(inbox[len(inbox)-1].Text, "restored from a backup") || must(s.Entries(ctx, 1))[0].Kind != store.KindRestored {
		t.Errorf("it was not announced or not recorded: %v", inbox)
	}
	if len(report.Kept) != 2 || string(must(os.ReadFile(report.Kept[1]))) != "# edited" {
		t.Fatalf("kept: %v", report.Kept)
	}
	if kept := hometest.Open(t, home.Home{DataDir: report.Kept[0], KeyFile: h.KeyFile}); len(must(kept.Inbox(ctx, hometest.Member))) != 2 || len(must(kept.IncidentFiles())) != 3 {
		t.Error("the earlier data was not kept")
	}
}

func TestRestoringOverAnotherHomeKeepsItsKeyAndItsGuard(t *testing.T) {
	t.Parallel()
	source := home.At(t.TempDir())
	file := backUp(t, hometest.Open(t, source), source)
	there, h := hometest.Furnish(t)
	check(there.Close())
	s, report := restore(t, file, h)
	if !must(identity.Guarded(t.Context(), s)) {
		t.Error("a backup from before the first passkey lifted the guard")
	}
	if _, err := os.Stat(h.PolicyFile); !errors.Is(err, fs.ErrNotExist) || len(report.Kept) != 4 {
		t.Fatalf("the policy: %v; kept: %v", err, report.Kept)
	}
	if kept := hometest.Open(t, home.Home{DataDir: report.Kept[0], KeyFile: report.Kept[3]}); len(must(kept.Members(t.Context()))) != 2 {
		t.Error("the earlier home does not open")
	}
}

func TestARestoreLoosensNoPolicyOrSettingAndNamesWhomItRaises(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	ctx, tight := t.Context(), must(config.Load(h.ConfigFile))
	policy := must(os.ReadFile(h.PolicyFile))
	check(os.Remove(h.PolicyFile))
	check(os.WriteFile(h.ConfigFile, []byte("rooms:\n  - {name: hall, comforts: anyone}\n"), 0o600))
	check(errors.Join(identity.SignPolicy(ctx, s, nil), identity.SignSettings(ctx, s, must(config.Load(h.ConfigFile)))))
	file := backUp(t, s, h)
	check(errors.Join(identity.SignPolicy(ctx, s, policy), identity.SignSettings(ctx, s, tight)))
	check(errors.Join(personal.Forget(ctx, s, noon, hometest.Member), s.Close()))

	s, report := restore(t, file, h)
	if inForce, waits, err := identity.SignedPolicy(ctx, s, h.PolicyFile); !waits || !strings.Contains(must(inForce, err).Rules()[0], "never") {
		t.Errorf("the backup's policy is in force unsigned: %v", err)
	}
	if inForce, waiting, err := identity.SignedSettings(ctx, s, must(config.Load(h.ConfigFile))); len(waiting) != 2 || inForce.Guests != config.GuestsSilent {
		t.Errorf("the backup's settings are in force unsigned: %q wait, %v", waiting, err)
	}
	if told := report.Warnings; len(told) != 2 || !strings.Contains(told[0], "signature") || !strings.HasSuffix(told[1], ": Benedikt (member).") {
		t.Errorf("it told: %q", told)
	}
}

func TestARestoreSaysWhenItCannotKeepRevocations(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	earlier, later := backUp(t, s, h), backUp(t, s, h)
	check(must(clients.LoadTokens(t.Context(), s)).Revoke(t.Context(), "radio"))
	check(s.Close())
	s, report := restore(t, earlier, h)
	if check(s.Close()); report.Warnings != nil {
		t.Errorf("it told: %q", report.Warnings)
	}
	if _, report = restore(t, later, h); len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "revoked") {
		t.Errorf("a token came back, and it told: %q", report.Warnings)
	}
}

func TestAFaultThatPassesUndoesNoRevocation(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	file := backUp(t, s, h)
	check(must(clients.LoadTokens(t.Context(), s)).Revoke(t.Context(), "radio"))
	check(errors.Join(s.Close(), os.Chmod(h.KeyFile, 0o644)))
	if _, err := Restore(t.Context(), bytes.NewReader(file), quick, h, noon); err == nil || !strings.Contains(err.Error(), "before-restore-") {
		t.Fatalf("it went on, or did not name the copies that it left: %v", err)
	}
	check(os.Chmod(h.KeyFile, 0o600))
	if s, _ = restore(t, file, h); len(must(clients.LoadTokens(t.Context(), s)).List()) > 0 {
		t.Error("the token is back")
	}
}

func TestAKilledBackupsCopyIsRemovedButNotARunningOnes(t *testing.T) {
	t.Parallel()
	h := home.At(t.TempDir())
	s, ctx, left := hometest.Open(t, h), t.Context(), filepath.Join(h.DataDir, "copying-1")
	for what, do := range map[string]func(){
		"forgetting": func() { check(s.ForgetMember(ctx, "Ada")) },
		"pruning":    func() { check(s.Prune(ctx, noon)) },
		"backing up": func() { backUp(t, s, h) },
	} {
		check(s.WithCopy(ctx, func(running string) error {
			copyFolder(running, left)
			do()
			if _, err := os.Stat(left); err == nil || filesIn(running)[store.DatabaseFile] == "" {
				t.Errorf("after %s, the abandoned copy: %v", what, err)
			}
			return nil
		}))
	}
}

func TestARestoreMendsALostKeyOrDatabaseButNotTheLedger(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	must(s.DB().ExecContext(t.Context(), `DELETE FROM ledger WHERE id = 2`))
	file := backUp(t, s, h)
	for _, lose := range []func() error{
		func() error { return os.Remove(h.KeyFile) },
		func() error {
			return os.WriteFile(filepath.Join(h.DataDir, store.DatabaseFile), []byte("rubbish"), 0o600)
		},
		func() error { // the page that names the format
			path := filepath.Join(h.DataDir, store.DatabaseFile)
			db := must(os.ReadFile(path))
			clear(db[4096:8192])
			return os.WriteFile(path, db, 0o600)
		},
	} {
		check(errors.Join(s.Close(), lose()))
		var report Report
		s, report = restore(t, file, h)
		if len(must(s.Members(t.Context()))) != 2 || len(report.Warnings) != 2 || !strings.Contains(report.Warnings[0], "Entry 2 is missing") {
			t.Errorf("%+v", report)
		}
	}
}

func TestIncidentsAreKeptThoughTheirDatabaseIsGone(t *testing.T) {
	t.Parallel()
	s, h := hometest.Furnish(t)
	file := backUp(t, s, h)
	later := filepath.Base(must(s.WriteIncident(t.Context(), store.Incident{Time: noon})))
	check(errors.Join(s.Close(), os.Remove(filepath.Join(h.DataDir, store.DatabaseFile)), os.Remove(filepath.Join(h.DataDir, store.HeadFile))))
	if _, report := restore(t, file, h); len(report.Kept) != 1 || filesIn(report.Kept[0])["incidents/"+later] == "" {
		t.Errorf("kept: %v", report.Kept)
	}
}

func TestAPassphraseIsTheSameHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{"é b\n", "\ufeffé b\r\n", "\n e\u0301 b \n\n", "\xff\xfe\xe9\x00 \x00b\x00\r\x00\n\x00"} {
		if p, err := ParsePassphrase([]byte(saved)); p.text != "é b" {
			t.Errorf("%q: %q, %v", saved, p.text, err)
		}
	}
	for _, saved := range []string{"", " \n", "one\ntwo", "\xe9 b"} {
		if _, err := ParsePassphrase([]byte(saved)); err == nil {
			t.Errorf("%q was taken", saved)
		}
	}
}

// FuzzArchive reads the stream inside the encryption, which anyone who chooses the passphrase can write.
func FuzzArchive(f *testing.F) {
	first := plainEntry(manifestEntry, `{"sotto_backup":1}`)
	f.Add(tarOf(first, plainEntry(memberEntry, "{}")))
	f.Add(tarOf(first, plainEntry(keyEntry, "00"), plainEntry("data/sotto.db", "x"), plainEntry("data/incidents/2026-05-01T120000Z-AAAAAAAA.incident", "x")))
	f.Add(tarOf(first, plainEntry("data/../"+strings.Repeat("x", 200), "x")))
	f.Fuzz(func(t *testing.T, plain []byte) {
		root := t.TempDir()
		check(os.Mkdir(filepath.Join(root, "data"), 0o700))
		c, err := unpack(bytes.NewReader(plain), filepath.Join(root, "data"))
		if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNewer) {
			t.Errorf("an unclear error: %v", err)
		}
		size := 0
		for name, content := range filesIn(root) {
			if size += len(content); !isDataEntry(name) {
				t.Errorf("it wrote %q", name)
			}
		}
		for _, content := range c.files {
			size += len(content)
		}
		if size > len(plain) {
			t.Errorf("%d bytes unpacked to %d", len(plain), size)
		}
	})
}
