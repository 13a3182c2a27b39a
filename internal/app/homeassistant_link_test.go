package app

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit/hatest"
)

var NewConnectedHouse = newConnectedHouse

// ownersBrowser is signed in, and its passkey signs whatever comes with an assertion.
type ownersBrowser struct{}

func (ownersBrowser) Addresses() []string { return nil }

func (ownersBrowser) Identify(*http.Request, string) server.Caller {
	return server.Caller{Member: "ada", Role: store.RoleOwner, Session: true}
}

func (ownersBrowser) Countersign(_ context.Context, _ server.Caller, summary string, _ [32]byte, assertion string) error {
	if assertion == "" {
		return server.Refuse(http.StatusPreconditionRequired, "signature_needed", summary)
	}
	return nil
}

// CheckThatConnectingIsSigned shares the Home Assistant of TestARealHomeAssistant, since one is slow to start.
func CheckThatConnectingIsSigned(t *testing.T, ha *hatest.Server) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	ctx, h, clock := t.Context(), home.At(t.TempDir()), loop.NewReal()
	s, err := store.Open(ctx, h)
	check(err)
	defer s.Close()
	check(s.PutMember(ctx, store.Member{Name: "ada", Role: store.RoleOwner}))
	check(os.WriteFile(h.ConfigFile, []byte("rooms: [{microphone: none, speaker: none}]"), 0o600))
	l := &live{daemon: Daemon{Home: h, Note: func(string) {}}, life: ctx, clients: &clients.Registry{}, setup: Setup{
		Loop: clock, Store: s, Policy: approval.DefaultPolicy(), Senses: &Senses{}, World: World{House: newConnectedHouse()},
		Observe: func(event.Event) {}, Trouble: func(err error) { t.Error(err) },
	}}
	check(l.rereadSettings())
	check(l.start())
	defer l.setup.World.Close()
	defer clock.Settle()
	defer l.close()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(err)
	_, err = l.Guard().RegisterPasskey(ctx, "ada", &key.PublicKey, approval.Passkey{RPID: "localhost", Origins: []string{"http://localhost"}})
	check(err)

	api := server.New(server.Parts{Browsers: ownersBrowser{}, Trouble: l.setup.Trouble})
	defer api.Close()
	l.houseRoutes(api.API())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	go func() { _ = api.Serve(listener) }()
	send := func(method, body, assertion string, status int, kind string) {
		t.Helper()
		request, err := http.NewRequestWithContext(ctx, method, "http://"+listener.Addr().String()+"/v1/connections/home-assistant", strings.NewReader(body))
		check(err)
		request.Header = http.Header{"Content-Type": {"application/json"}, server.PasskeyHeader: {assertion}}
		response, err := http.DefaultClient.Do(request)
		check(err)
		check(response.Body.Close())
		if got := l.setup.World.houseKind(); response.StatusCode != status || got != kind {
			t.Errorf("%s gave %d and the %s house, want %d and %s", method, response.StatusCode, got, status, kind)
		}
	}

	state, err := ConnectHouse(ctx, s, ha.Address, ha.Token)
	if check(err); state.Unsigned != ha.Address {
		t.Errorf("the command line's connection does not wait: %+v", state)
	}
	check(l.Change(ctx, func() error { return nil }))
	waiting, withToken := fmt.Sprintf(`{"address": %q}`, ha.Address), `{"address": %q, "token": %q}`
	send(http.MethodPut, waiting, "", http.StatusPreconditionRequired, practiceKind)
	send(http.MethodPut, waiting, "signed", http.StatusOK, homeAssistantKind)
	send(http.MethodDelete, "", "", http.StatusOK, practiceKind)
	send(http.MethodPut, waiting, "signed", http.StatusBadRequest, practiceKind)
	send(http.MethodPut, fmt.Sprintf(withToken, ha.Address, "stale.token"), "signed", http.StatusBadRequest, practiceKind)
	send(http.MethodPut, fmt.Sprintf(withToken, ha.Address, ha.Token), "signed", http.StatusOK, homeAssistantKind)
	if _, ok := l.setup.World.House.Snapshot().Entity("lock.shed_lock"); !ok {
		t.Error("the real devices are not known at once")
	}
}
