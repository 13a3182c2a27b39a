package backup

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit/hometest"
)

var newFixture = flag.String("new-fixture", "", "the name of a fixture to add to testdata")

func TestMain(m *testing.M) {
	time.Local = time.UTC // the fixtures' times are compared as text
	os.Exit(m.Run())
}

// reading is all of a home, as the program reads it.
func reading(t *testing.T, s *store.Store, h home.Home, settings []string) map[string]any {
	ctx := t.Context()
	voices, faces, err := enrol.Galleries(ctx, s)
	check(err)
	policy, policyWaits, err := identity.SignedPolicy(ctx, s, h.PolicyFile)
	check(err)
	_, settingsWaiting, err := identity.SignedSettings(ctx, s, must(config.Load(h.ConfigFile)))
	check(err)
	agenda, damaged, err := store.Agenda[json.RawMessage](ctx, s)
	check(err)
	members, stored, incidents := map[string]any{}, map[string]json.RawMessage{}, []store.Incident{}
	for _, m := range must(s.Members(ctx)) {
		members[m.Name] = must(personal.Gather(ctx, s, noon, m.Name))
	}
	for _, key := range settings {
		var value json.RawMessage
		must(s.Setting(ctx, key, &value))
		stored[key] = value
	}
	for _, path := range must(s.IncidentFiles()) {
		incidents = append(incidents, must(s.ReadIncident(path)))
	}
	return parse(must(json.Marshal(map[string]any{
		"members": members, "settings": stored, "incidents": incidents, "agenda": agenda, "damaged": damaged, "ledger": must(s.Entries(ctx, 0)),
		"guests": must(s.Transcripts(ctx, "")), "visitors": must(s.VisitorsBefore(ctx, 100, 100)), "matter": must(s.Documents(ctx)),
		"voices": voices.Members, "cuts": voices.Cuts, "faces": faces, "tokens": must(clients.LoadTokens(ctx, s)).List(),
		"retention": must(s.RetentionDays(ctx)), "guarded": must(identity.Guarded(ctx, s)),
		"first rule": policy.Rules()[0], "waiting": []any{policyWaits, settingsWaiting}, "verified": must(s.VerifyLedger(ctx)),
	})))
}

func parse(text []byte) (value map[string]any) {
	check(json.Unmarshal(text, &value))
	return value
}

// compare allows fields that a later release has added.
func compare(t *testing.T, at string, want, got any) {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for field := range want {
			compare(t, at+"."+field, want[field], got[field])
		}
	case []any:
		got, _ := got.([]any)
		if len(got) != len(want) {
			t.Errorf("%s has %d items, want %d", at, len(got), len(want))
			return
		}
		for i := range want {
			compare(t, fmt.Sprint(at, "[", i, "]"), want[i], got[i])
		}
	default:
		if want != got {
			t.Errorf("%s is %v, want %v", at, got, want)
		}
	}
}

func copyFolder(from, to string) {
	check(eachFile(from, ".", func(name string, _ int64, content io.Reader) error {
		check(os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o700))
		return writeNew(filepath.Join(to, name), content)
	}))
}

func TestEveryFixtureOpensWhole(t *testing.T) {
	t.Parallel()
	examples := map[string]bool{}
	for _, dir := range must(filepath.Glob("testdata/format-*")) {
		want, root := parse(must(os.ReadFile(filepath.Join(dir, "contents.json")))), t.TempDir()
		settings := slices.Collect(maps.Keys(want["settings"].(map[string]any)))
		copyFolder(filepath.Join(dir, "home"), root)
		s := hometest.Open(t, home.At(root))
		compare(t, dir, want, reading(t, s, home.At(root), settings))
		noteExamples(t, s, want, examples)

		h := home.At(t.TempDir())
		restored, _ := restore(t, must(os.ReadFile(filepath.Join(dir, "home.age"))), h)
		got := reading(t, restored, h, settings)
		for _, part := range []string{"incidents", "agenda", "guests", "visitors", "matter", "voices", "cuts", "faces", "tokens", "retention", "guarded", "first rule", "waiting"} {
			compare(t, dir+"/home.age."+part, want[part], got[part])
		}
		compare(t, dir+"/home.age.ledger", want["ledger"], got["ledger"].([]any)[:len(want["ledger"].([]any))])
		compareMember(t, dir+"/home.age", want, restored, "member", "transcripts", "inbox", "keys", "running_totals", "held_enrolments")

		h = home.At(t.TempDir())
		_, _, err := RestoreMember(t.Context(), bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "member.age")))), quick, h, noon, hometest.Member)
		check(err)
		compareMember(t, dir+"/member.age", want, hometest.Open(t, h), "member", "transcripts", "inbox")
	}
	for kind, pattern := range map[string]string{
		"ledger entry": `(?m)^(?:const |\t)[Kk]ind[A-Z]\w* += "(.+)"`,
		"setting":      `(?m)^(?:const |\t)(?:setting|settingName|\w+Setting) += "(.+)"`,
		"agenda row":   `(?m)^\t\w+ +kind = "(.+)"`,
	} {
		names := declared(pattern, map[string][]string{"ledger entry": {"../store", "../clients"}, "setting": {".."}, "agenda row": {"../tools/agenda"}}[kind])
		if len(names) < 5 {
			t.Errorf("only these kinds of %s were found in the source: %q", kind, names)
		}
		for _, name := range names {
			examples[kind+" "+name] = examples[kind+" "+name] || false
		}
	}
	for what, found := range examples {
		if !found {
			t.Errorf("no fixture has the %s: add one to hometest, and then a new fixture (docs/storage.md)", what)
		}
	}
}

func compareMember(t *testing.T, at string, want map[string]any, s *store.Store, parts ...string) {
	member := want["members"].(map[string]any)[hometest.Member].(map[string]any)
	got := parse(must(json.Marshal(must(personal.Gather(t.Context(), s, noon, hometest.Member)))))
	for _, part := range parts {
		compare(t, at+"."+part, member[part], got[part])
	}
}

// noteExamples adds each table of today's format, and each kind of row that the fixture has.
func noteExamples(t *testing.T, s *store.Store, contents map[string]any, examples map[string]bool) {
	var tables string
	check(s.DB().QueryRowContext(t.Context(), `SELECT group_concat(name, ' ') FROM sqlite_schema WHERE type = 'table'`).Scan(&tables))
	for table := range strings.FieldsSeq(tables) {
		var used bool
		check(s.DB().QueryRowContext(t.Context(), `SELECT EXISTS (SELECT 1 FROM `+table+`)`).Scan(&used))
		examples["table "+table] = examples["table "+table] || used
	}
	for key, value := range contents["settings"].(map[string]any) {
		examples["setting "+key] = value != nil
	}
	for kind, part := range map[string]string{"ledger entry": "ledger", "agenda row": "agenda"} {
		for _, row := range contents[part].([]any) {
			examples[fmt.Sprint(kind, " ", row.(map[string]any)["kind"])] = true
		}
	}
}

// declared returns the constants in the program's source that match.
func declared(pattern string, dirs []string) (names []string) {
	constant := regexp.MustCompile(pattern)
	for _, dir := range dirs {
		check(filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				for line := range bytes.Lines(must(os.ReadFile(path))) {
					if bytes.Contains(line, []byte(`= "`)) && constant.Match(line) {
						names = append(names, string(constant.FindSubmatch(line)[1]))
					}
				}
			}
			return err
		}))
	}
	return names
}

func TestAddAFixture(t *testing.T) {
	if *newFixture == "" {
		t.Skip("it needs -new-fixture NAME")
	}
	dir := filepath.Join("testdata", *newFixture)
	check(os.Mkdir(dir, 0o700)) // which fails for one that exists
	s, h := hometest.Furnish(t)
	must(s.Append(t.Context(), store.Entry{Time: noon, Kind: store.KindAuthority, Member: "Cordula"}))
	check(s.ForgetMember(t.Context(), "Cordula"))
	var member bytes.Buffer
	check(WriteMember(&member, quick, must(personal.Gather(t.Context(), s, noon, hometest.Member))))
	check(writeBytes(filepath.Join(dir, "member.age"), member.Bytes()))
	check(writeBytes(filepath.Join(dir, "home.age"), backUp(t, s, h)))
	check(writeBytes(filepath.Join(dir, "contents.json"), must(json.MarshalIndent(reading(t, s, h, hometest.SettingKeys()), "", "\t"))))
	check(s.Close())
	copyFolder(filepath.Dir(h.DataDir), filepath.Join(dir, "home"))
}
