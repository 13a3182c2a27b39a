package clients

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/store"
)

// A Scope is one group of routes that a token opens.
type Scope string

// The scopes.
const (
	ScopeCheck     Scope = "check"
	ScopeApprovals Scope = "approvals"
	ScopeKeys      Scope = "keys"
	ScopeVoice     Scope = "voice"
	ScopeSpeech    Scope = "speech"
)

// Scopes lists them all.
var Scopes = []Scope{ScopeCheck, ScopeApprovals, ScopeKeys, ScopeVoice, ScopeSpeech}

// ErrNoToken means that no client of that name has a token.
var ErrNoToken = errors.New("no token has that name")

const tokensSetting = "client tokens"

var clientName = lazy.Regexp(`^[a-z0-9][a-z0-9._-]*$`)

// A Token is what is kept of a client's credential. The secret itself is not.
type Token struct {
	Name   string  `json:"name"`
	Scopes []Scope `json:"scopes"`
	Hash   []byte  `json:"hash"`
}

// Tokens are a home's tokens, held in memory. Only the holder of the home's lock may change them.
type Tokens struct {
	store    *store.Store
	changing sync.Mutex
	list     atomic.Pointer[[]Token]
}

// LoadTokens reads the tokens from the store.
func LoadTokens(ctx context.Context, s *store.Store) (*Tokens, error) {
	var list []Token
	if _, err := s.Setting(ctx, tokensSetting, &list); err != nil {
		return nil, err
	}
	t := &Tokens{store: s}
	t.list.Store(&list)
	return t, nil
}

// List returns the tokens, oldest first.
func (t *Tokens) List() []Token { return slices.Clone(*t.list.Load()) }

// Find returns the token of a secret. Comparing hashes, its timing says nothing of any secret.
func (t *Tokens) Find(secret string) (Token, bool) {
	hash := sha256.Sum256([]byte(secret))
	for _, token := range *t.list.Load() {
		if slices.Equal(token.Hash, hash[:]) {
			return token, true
		}
	}
	return Token{}, false
}

// CheckToken refuses a name or scope that no token can have.
func CheckToken(name string, scopes []Scope) error {
	switch name = strings.ToLower(name); {
	case len(name) > 32 || !clientName().MatchString(name):
		return errors.New("a client's name is up to 32 letters, digits, dots, hyphens and underscores")
	case name == gate.Client:
		return fmt.Errorf("the name %s is Sotto's own: choose another", gate.Client)
	}
	for _, scope := range scopes {
		if !slices.Contains(Scopes, scope) {
			return fmt.Errorf("there is no scope %.40q: use any of %v", scope, Scopes)
		}
	}
	return nil
}

// Create gives a client a new secret, in place of any that it had. No scopes means all of them.
func (t *Tokens) Create(ctx context.Context, name string, scopes ...Scope) (token Token, secret string, err error) {
	if err := CheckToken(name, scopes); err != nil {
		return Token{}, "", err
	}
	name = strings.ToLower(name)
	secret = "sotto_" + rand.Text() + rand.Text()
	hash := sha256.Sum256([]byte(secret))
	token = Token{name, slices.DeleteFunc(slices.Clone(Scopes), func(s Scope) bool { return len(scopes) > 0 && !slices.Contains(scopes, s) }), hash[:]}
	t.changing.Lock()
	defer t.changing.Unlock()
	list := append(t.without(name), token)
	if err := t.store.PutSetting(ctx, tokensSetting, list); err != nil {
		return Token{}, "", err
	}
	t.list.Store(&list)
	return token, secret, nil
}

// Revoke ends a client's token. Even if that cannot be saved, this process refuses the token from now on.
func (t *Tokens) Revoke(ctx context.Context, name string) error {
	t.changing.Lock()
	defer t.changing.Unlock()
	var saved []Token
	name = strings.ToLower(name)
	list := t.without(name)
	t.list.Store(&list)
	if _, err := t.store.Setting(ctx, tokensSetting, &saved); err != nil {
		return err
	}
	if !slices.ContainsFunc(saved, named(name)) {
		return ErrNoToken
	}
	return t.store.PutSetting(ctx, tokensSetting, list)
}

func (t *Tokens) without(name string) []Token { return slices.DeleteFunc(t.List(), named(name)) }

func named(name string) func(Token) bool { return func(t Token) bool { return t.Name == name } }
