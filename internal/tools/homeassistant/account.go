// Package homeassistant follows a Home Assistant over its WebSocket API, and works the entities that are exposed to Assist.
package homeassistant

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/localnet"
)

// Why Home Assistant cannot be used.
var (
	ErrRejected    = errors.New("Home Assistant rejected the token")                   //nolint:staticcheck // a name
	ErrNotAdmin    = errors.New("the token's Home Assistant user is no administrator") // only those may list what is exposed
	ErrStarting    = errors.New("Home Assistant is starting")                          //nolint:staticcheck // a name
	ErrUnreachable = errors.New("Home Assistant cannot be reached")                    //nolint:staticcheck // a name
)

// An Account is a Home Assistant's address, and a long-lived token for it.
type Account struct{ Address, Token string }

var tokenForm = lazy.Regexp(`^[\w.~+/=-]+$`)

// NewAccount takes an address as typed or as copied from a browser, and a token as pasted.
func NewAccount(address, token string) (Account, error) {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := localnet.CheckURL(address)
	if errors.Is(err, localnet.ErrOutside) {
		return Account{}, err
	} else if err != nil {
		return Account{}, errors.New("the address must look like http://homeassistant.local:8123")
	}
	token = strings.Trim(token, "\ufeff \t\r\n\"'")
	if token = strings.TrimPrefix(token, "Bearer "); !tokenForm().MatchString(token) {
		return Account{}, errors.New("that is no token: make a long-lived one in Home Assistant, under your profile's Security tab")
	}
	return Account{Address: u.Scheme + "://" + strings.ToLower(u.Host), Token: token}, nil
}

// Check signs in once, and returns what is exposed.
func (a Account) Check(ctx context.Context) (Layout, error) {
	m, err := openMirror(ctx, a)
	if err != nil {
		return Layout{}, err
	}
	defer m.close()
	return m.currentLayout(), nil
}

// Advice says what went wrong and what the owner can do about it.
func Advice(err error) string {
	switch {
	case errors.Is(err, ErrRejected):
		return fmt.Sprintf("%v. Make a new long-lived token there, and connect again under Connections", err)
	case errors.Is(err, ErrNotAdmin):
		return fmt.Sprintf("%v. Connect with an administrator's token: only those may list the exposed entities", err)
	case errors.Is(err, ErrUnreachable):
		return fmt.Sprintf("%v. Check its address and port, and that it is running", err)
	}
	return err.Error()
}
