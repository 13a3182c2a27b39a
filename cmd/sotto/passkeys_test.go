package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/notify"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	// give-passkey MEMBER does what the set-up page would.
	scriptCommands["give-passkey"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(inStore(scriptHome(ts), func(s *store.Store) error { return givePasskey(s, args[0]) }))
	}
}

func inStore(h home.Home, use func(*store.Store) error) error {
	s, err := store.Open(context.Background(), h)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

func givePasskey(s *store.Store, member string) error {
	guard, err := app.OpenGuard(context.Background(), s, approval.Config{})
	if err != nil {
		return err
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	_, err = guard.RegisterPasskey(context.Background(), member, &key.PublicKey, approval.Passkey{RPID: "localhost", Origins: []string{"http://localhost"}})
	return err
}

func TestAReplyWithheldDespiteAnUnsignedEditSendsANotice(t *testing.T) {
	notices := make(chan string, 10)
	ntfy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		notices <- r.URL.Path + " " + string(body)
	}))
	defer ntfy.Close()
	const quiet = "conversation: {off: true}\nrooms: [{microphone: none, speaker: none}]\n"
	h := newHousehold(t, quiet+"privacy: {terms: [Benedikt]}\n", "SOTTO_MODELS=", "SOTTO_CACHE="+t.TempDir())
	h.run("device", "--key", "key.pem", "keygen")
	h.run("enroll", "Benedikt", "--owner", "--key", "key.pem")
	h.serve()()
	check(t, inStore(home.At(h.dir), func(s *store.Store) error {
		topics := fields{"Benedikt": fields{"Ntfy": notify.Ntfy{Server: ntfy.URL, Topic: "home"}}}
		return errors.Join(givePasskey(s, "Benedikt"), s.PutSetting(t.Context(), "notices", topics))
	}))
	check(t, os.WriteFile(filepath.Join(h.dir, "config.yaml"), []byte("listen: 127.0.0.1:0\n"+quiet), 0o600))

	const line = "config.yaml is not in force: Stop withholding some privacy terms"
	if out := h.run("serve", "--exit-with-stdin"); !strings.Contains(out, line) || strings.Contains(out, "Benedikt") {
		t.Errorf("the start said:\n%s", out)
	}
	h.serve()
	h.run("device", "--key", "key.pem", "say", "who am I?")
	select {
	case notice := <-notices:
		if notice != "/home "+notify.Line {
			t.Errorf("the notice is %q", notice)
		}
	case <-time.After(20 * time.Second):
		t.Fatal("no notice came")
	}
}
