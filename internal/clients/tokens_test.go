package clients_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
)

func TestTokens(t *testing.T) {
	ctx := t.Context()
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	s, err := store.Open(ctx, home.At(t.TempDir()))
	check(err)
	defer s.Close()
	tokens, err := clients.LoadTokens(ctx, s)
	check(err)
	for name, want := range map[string]string{"Assistant": "Sotto's own", "a/b": "up to 32", "": "up to 32", strings.Repeat("a", 33): "up to 32", "app": "no scope"} {
		if _, _, err := tokens.Create(ctx, name, "house"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
	_, old, err := tokens.Create(ctx, "app")
	check(err)
	_, current, err := tokens.Create(ctx, "App", clients.ScopeCheck)
	check(err)
	tokens, err = clients.LoadTokens(ctx, s)
	check(err)
	kept, err := json.Marshal(tokens.List())
	check(err)
	if _, found := tokens.Find(old); found || strings.Contains(string(kept), current) {
		t.Error("the old secret works, or the new one is stored")
	}
	if token, found := tokens.Find(current); !found || token.Name != "app" || len(token.Scopes) != 1 {
		t.Errorf("got %v", token)
	}
	check(s.Close())
	err = tokens.Revoke(ctx, "app")
	if _, found := tokens.Find(current); found || err == nil {
		t.Error("a revocation that cannot be saved must hold, and say so")
	}
}
