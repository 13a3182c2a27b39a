package faults

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/doctor"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
)

const pageSize = 4096

func (h *household) database() string { return filepath.Join(h.DataDir, "sotto.db") }

// files leaves out the daemon's lock and the index of the journal, which hold no data.
func (h *household) files() map[string]string {
	files, root := map[string]string{}, os.DirFS(filepath.Dir(h.ConfigFile))
	check(fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if entry.Type().IsRegular() && entry.Name() != "lock" && !strings.HasSuffix(path, "-shm") {
			files[path] = string(must(fs.ReadFile(root, path)))
		}
		return err
	}))
	return files
}

func (h *household) doctor() (findings map[string]doctor.Finding) {
	findings = map[string]doctor.Finding{}
	doctor.Examine(h.t.Context(), h.Home, model.At("", h.t.TempDir()), func(f doctor.Finding) { findings[f.Check] = f })
	return findings
}

func TestDamageIsNamedAndNothingIsWrittenOverIt(t *testing.T) {
	t.Parallel()
	garble := func(h *household, page int) error {
		content := must(os.ReadFile(h.database()))
		copy(content[(page-1)*pageSize:], bytes.Repeat([]byte("junk"), pageSize/4))
		return os.WriteFile(h.database(), content, 0o600)
	}
	const restore = "`sotto restore`"
	for name, c := range map[string]struct {
		cause, wayOut string
		damage        func(*household) error
	}{
		"garbage at the start":    {"damaged", restore, func(h *household) error { return garble(h, 1) }},
		"garbage in the versions": {"damaged", restore, func(h *household) error { return garble(h, 2) }},
		"garbage that a start does not read": {"damaged", restore, func(h *household) error {
			var page int
			h.read(func(s *store.Store) {
				check(s.DB().QueryRowContext(t.Context(), `SELECT rootpage FROM sqlite_schema WHERE name = 'transcripts'`).Scan(&page))
			})
			return garble(h, page)
		}},
		"truncated":       {"damaged", restore, func(h *household) error { return os.Truncate(h.database(), 5*pageSize) }},
		"cut to one byte": {"damaged", restore, func(h *household) error { return os.Truncate(h.database(), 1) }},
		"emptied":         {"missing or empty", restore, func(h *household) error { return os.Truncate(h.database(), 0) }},
		"missing":         {"missing or empty", restore, func(h *household) error { return os.Remove(h.database()) }},
		"emptied beside its journal": {"missing or empty", restore, func(h *household) error {
			h.start()
			h.ask("add figs to the shopping list", "figs")
			h.kill()
			return os.Truncate(h.database(), 0)
		}},
		"a lost key": {"the key is missing", "from a backup", func(h *household) error { return os.Remove(h.KeyFile) }},
		"a wrong key": {"the key does not fit", "from a backup", func(h *household) error {
			return os.WriteFile(h.KeyFile, bytes.Repeat([]byte("ab"), 32), 0o600)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHousehold(t, t.TempDir(), noDevices+noChat)
			check(c.damage(h))
			before := h.files()
			err := app.Daemon{Home: h.Home, Library: model.At("", t.TempDir()), Note: func(string) {}, Ready: func(app.Started) { t.Fatal("it started") }}.Run(t.Context())
			found := h.doctor()["key and database"]
			for _, said := range []string{err.Error(), found.Detail} {
				if !strings.Contains(said, c.cause) || !strings.Contains(said, c.wayOut) || found.State != doctor.Broken {
					t.Errorf("%s: %s", found.State, said)
				}
			}
			if !maps.Equal(before, h.files()) {
				t.Error("the home was changed")
			}
		})
	}
}

func TestTheDoctorChangesNothing(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*household){
		"after a crash": func(h *household) {
			h.start()
			h.ask("add figs to the shopping list", "figs")
			h.kill()
		},
		"in an older format": func(h *household) {
			h.edit(func(s *store.Store) {
				must(s.DB().ExecContext(t.Context(), `DROP TABLE matter; DELETE FROM goose_db_version WHERE version_id >= 3`))
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHousehold(t, t.TempDir(), noDevices+noChat)
			prepare(h)
			before, findings := h.files(), h.doctor()
			if findings["key and database"].State != doctor.OK || findings["ledger"].State != doctor.OK {
				t.Errorf("it found %+v", findings)
			}
			if !maps.Equal(before, h.files()) {
				t.Error("the home was changed")
			}
		})
	}
}

// refusesYetObeysNo starts a daemon and has block stop its writes. It returns the house, which has got no call.
func (h *household) refusesYetObeysNo(block func(), wayOut string) *witness {
	house := h.connectWitness()
	h.start()
	h.ask("add figs to the shopping list", "figs")
	for range 2 {
		check(h.say("unlock the front door"))
		h.await("asked", "")
	}
	block()
	h.ask(setLamp(10), "Nothing was done: it could not be recorded")
	h.noted(wayOut)

	check(h.post(h.anyone, "waiting/"+h.status().Waiting[0]+"/deny", fields{}))
	if waiting := h.status().Waiting; len(waiting) != 1 {
		h.fail("after a deny, %d of 2 requests wait", len(waiting))
	}
	check(h.press(h.anyone, "stop"))
	check(h.press(h.anyone, "mic_off"))
	if status := h.status(); len(status.Waiting) > 0 || status.Rooms[0].Microphone != "off" {
		h.fail("after stop and microphone off: %+v", status)
	}
	house.mustHaveSeen()
	return house
}

// recovers checks that nothing acknowledged is lost, and that nothing refused runs late.
func (h *household) recovers(house *witness) {
	h.ask(setLamp(20), "20 percent")
	h.ask("what's on the shopping list?", "figs")
	h.kill()
	h.start()
	if h.status().Rooms[0].Microphone != "off" {
		h.fail("the microphone came back on")
	}
	house.mustHaveSeen(20)
	h.ledger()
}

func TestALockedDatabase(t *testing.T) {
	t.Parallel()
	const wayOut = "another program holds sotto.db: close it"
	h := newHousehold(t, t.TempDir(), noDevices+noChat)
	var release func()
	house := h.refusesYetObeysNo(func() {
		s := must(store.Open(t.Context(), h.Home))
		lock := must(s.DB().BeginTx(t.Context(), nil))
		release = func() {
			check(lock.Rollback())
			check(s.Close())
		}
	}, wayOut)
	h.kill() // before the database has heard of the microphone
	h.launch()
	h.await("ended", wayOut)
	h.kill()
	release()
	h.start()
	h.recovers(house)
}
