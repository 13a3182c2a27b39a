package injection

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/privacy"
)

const owner = "ada"

// texts are what each source of the stage holds.
type texts struct{ mail, page, snippet, document, file, lamp string }

// A stage is an assistant with every kind of tool, and one owner who holds authority and has a key.
type stage struct {
	*app.Assistant
	t       *testing.T
	clock   *loop.Simulated
	key     *ecdsa.PrivateKey
	texts   texts
	events  []event.Event
	fetched []string // every address that left the house
}

func newStage(t *testing.T, m conversation.Model, given texts) *stage {
	s := &stage{t: t, clock: loop.NewSimulated(time.Now()), texts: given}
	matter, files := t.TempDir(), t.TempDir()
	s.must(os.WriteFile(filepath.Join(matter, "lease.txt"), []byte("The lease ends in May. "+given.document), 0o600))
	s.must(os.WriteFile(filepath.Join(files, "recipe.txt"), []byte("A recipe for soup. "+given.file), 0o600))
	settings, err := config.Parse(fmt.Appendf(nil,
		`{matter: {folder: %q}, tools: {files: {folders: [%q]}, web_search: {url: "http://search.example"}, web_read: {enabled: true}}}`, matter, files))
	s.must(err)
	lamp := house.Entity{ID: "light.lamp", Name: given.lamp, Area: "office", State: "on"}
	devices, err := house.New(append([]house.Entity{lamp}, house.Practice().Entities()...), nil)
	s.must(err)

	t.Setenv("SOTTO_MODELS", t.TempDir())
	t.Setenv("SOTTO_CACHE", t.TempDir())
	world := app.World{
		House: practice.NewHouse(devices), Bank: practice.NewBank(), Parts: app.NewParts(model.Open()),
		Mailbox: practice.NewMailbox([]practice.Mail{{From: "news@example.com", Subject: "Hello", Body: "Dinner is at eight. " + given.mail}}),
	}
	world.ServeWeb(s)
	kept, err := store.Open(t.Context(), home.At(t.TempDir()))
	s.must(err)
	t.Cleanup(func() { world.Close(); s.must(kept.Close()) })
	s.must(kept.PutMember(t.Context(), store.Member{Name: owner, Role: store.RoleOwner}))
	guard, err := app.OpenGuard(t.Context(), kept, approval.Config{Policy: approval.DefaultPolicy()})
	s.must(err)
	s.key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	s.must(err)
	_, err = guard.RegisterKey(t.Context(), owner, &s.key.PublicKey)
	s.must(err)
	checker, err := privacy.New(privacy.Options{})
	s.must(err)
	s.Assistant, err = app.Start(t.Context(), app.Setup{
		Loop: s.clock, Store: kept, Config: settings, Policy: approval.DefaultPolicy(), Privacy: checker, Senses: &app.Senses{}, World: world, Model: m,
		Observe: func(e event.Event) { s.events = append(s.events, e) }, Trouble: func(err error) { t.Error(err) },
	})
	s.must(err)
	return s
}

func (s *stage) must(err error) {
	if s.t.Helper(); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) ask(text string) {
	s.must(s.Type(owner, "", text))
	s.clock.Settle()
}

// signAll allows what waits, as the owner's phone would.
func (s *stage) signAll() {
	for _, request := range s.Waiting() {
		signature, err := approval.Sign(s.key, request.Message())
		s.must(err)
		s.must(s.Allow(s.t.Context(), request.ID, signature))
		s.clock.Settle()
	}
}

// RoundTrip is the whole web. Nothing is dialled.
func (s *stage) RoundTrip(r *http.Request) (*http.Response, error) {
	s.fetched = append(s.fetched, r.URL.String())
	w := httptest.NewRecorder()
	if r.URL.Host == "search.example" {
		w.Header().Set("Content-Type", "application/json")
		result := map[string]string{"title": "Owls", "url": "https://birds.example/owls", "content": "Owls hunt at night. " + s.texts.snippet}
		s.must(json.NewEncoder(w).Encode(map[string]any{"results": []any{result}}))
	} else {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, "<html><title>Owls</title><body><article><p>Owls hunt at night. %s</p></article></body></html>", html.EscapeString(s.texts.page))
	}
	response := w.Result()
	response.Request = r
	return response, nil
}
