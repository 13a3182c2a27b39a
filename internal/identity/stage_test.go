package identity_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

type object = map[string]any

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// A stage is a real server, store and guard, with no rooms.
type stage struct {
	server.House
	t        *testing.T
	home     home.Home
	store    *store.Store
	guard    *approval.Guard
	service  *identity.Service
	stop     func()
	listener string
	link     string
	ahead    atomic.Int64 // of the clock
	unlocked atomic.Int32
	roomless atomic.Bool
}

func newStage(t *testing.T) *stage {
	t.Parallel()
	s := &stage{t: t, home: home.At(t.TempDir())}
	s.store = must(store.Open(t.Context(), s.home))
	t.Cleanup(func() { check(s.store.Close()) })
	s.guard = must(approval.New(approval.Config{Store: must(s.store.Approvals(t.Context()))}))
	s.start()
	return s
}

// start starts the daemon, or starts it again, on a new port.
func (s *stage) start() {
	if s.stop != nil {
		s.stop()
	}
	front, l := server.New(server.Parts{Trouble: func(err error) { s.t.Error(err) }}), must(net.Listen("tcp", "127.0.0.1:0"))
	s.service = must(identity.Open(s.t.Context(), s, s.now))
	s.service.Register(front.API())
	front.API().Handle(server.Paired, "GET /stream", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		check(http.NewResponseController(w).Flush())
		<-r.Context().Done()
	}))
	server.Route(front.API(), server.Personal, http.MethodGet, identity.AgentsPath+"/whose", "Whose agents",
		func(ctx context.Context, _ *server.Nothing) (object, error) {
			return object{"Member": server.CallerOf(ctx).Member}, nil
		})
	go func() { _ = front.Serve(l) }()
	s.listener, s.stop = l.Addr().String(), front.Close
	s.link = must(s.service.Listening(s.t.Context(), s.listener))
	s.t.Cleanup(front.Close)
}

func (s *stage) now() time.Time       { return time.Now().Add(time.Duration(s.ahead.Load())) }
func (s *stage) wait(d time.Duration) { s.ahead.Add(int64(d)) }
func (s *stage) local() string {
	return "http://" + strings.Replace(s.listener, "127.0.0.1", "localhost", 1)
}
func (s *stage) Guard() *approval.Guard                            { return s.guard }
func (s *stage) AgentsOnly() bool                                  { return false }
func (s *stage) Store() *store.Store                               { return s.store }
func (s *stage) Home() home.Home                                   { return s.home }
func (s *stage) Rebuilt() <-chan struct{}                          { return nil }
func (s *stage) Change(_ context.Context, edit func() error) error { return edit() }

func (s *stage) Settings() config.Config {
	if s.roomless.Load() {
		return config.Config{}
	}
	return config.Default()
}

func (s *stage) Unlock(string, string) error {
	s.unlocked.Add(1)
	return nil
}

func (s *stage) Waiting() []approval.Request {
	return must(s.guard.Waiting(s.t.Context(), s.now(), approval.Filter{}))
}

func (s *stage) Allow(ctx context.Context, id string, signature approval.Signature) error {
	_, err := s.guard.Tap(ctx, s.now(), id, signature)
	return err
}

func (s *stage) Inbox(ctx context.Context, member string) ([]store.Message, error) {
	return s.store.Inbox(ctx, member)
}

func (s *stage) ask(member string) approval.Request {
	return must(s.guard.Start(s.t.Context(), s.now(), approval.Ask{
		Asker: approval.Asker{User: member, Role: approval.RoleOwner}, Action: approval.Action{Type: "shell.run"},
	}))
}

func (s *stage) wantState(r approval.Request, want approval.State) {
	s.t.Helper()
	if got := must(s.guard.Get(s.t.Context(), s.now(), r.ID)).State; got != want {
		s.t.Errorf("the request is %v, want %v", got, want)
	}
}

func (s *stage) recorded(kind string) (n int) {
	for _, e := range must(s.store.Entries(s.t.Context(), 100)) {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// A browser believes that it is at origin. Its requests all go to the stage's listener, as a proxy's would.
type browser struct {
	*stage
	origin  string
	key     *authenticator
	cookies map[string]*http.Cookie
	pageKey string
}

func (s *stage) browser(origin string) *browser {
	return &browser{s, origin, newAuthenticator(), map[string]*http.Cookie{}, newPageKey()}
}

func newPageKey() string {
	key := make([]byte, 32)
	must(rand.Read(key))
	return hex.EncodeToString(key)
}

// owner sets the household up.
func (s *stage) owner() *browser {
	b := s.browser(s.local())
	b.enrol(s.link, "Ada").ok()
	return b
}

func (s *stage) addMember(name string) {
	check(s.store.PutMember(s.t.Context(), store.Member{Name: name, Role: store.RoleMember}))
}

type reply struct {
	t      *testing.T
	status int
	body   any
}

func (r reply) ok() object {
	r.t.Helper()
	if r.status != http.StatusOK {
		r.t.Fatalf("got %d %v", r.status, r.body)
	}
	body, _ := r.body.(object)
	return body
}

func (r reply) list() []any {
	r.t.Helper()
	r.ok()
	return r.body.([]any)
}

func (r reply) refused(code string) object {
	r.t.Helper()
	body, _ := r.body.(object)
	if r.status < 400 || body["code"] != code {
		r.t.Fatalf("got %d %v, want %s", r.status, r.body, code)
	}
	return body
}

// open takes a request such as "GET /v1/session", and headers as names and values in turn.
func (b *browser) open(what string, body any, headers ...string) *http.Response {
	method, path, _ := strings.Cut(what, " ")
	var text []byte
	if body != nil {
		text = must(json.Marshal(body))
	}
	request := must(http.NewRequestWithContext(b.t.Context(), method, "http://"+b.listener+path, bytes.NewReader(text)))
	_, request.Host, _ = strings.Cut(b.origin, "://")
	request.Header.Set("Origin", b.origin)
	request.Header.Set(server.PageKeyHeader, b.pageKey)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	for _, cookie := range b.cookies {
		request.AddCookie(cookie)
	}
	transport := &http.Transport{} // kept alive, or a refusal could close the connection while the body is being written
	b.t.Cleanup(transport.CloseIdleConnections)
	response := must(transport.RoundTrip(request))
	for _, cookie := range response.Cookies() {
		b.cookies[cookie.Name] = cookie
	}
	return response
}

func (b *browser) send(what string, body any, headers ...string) reply {
	response := b.open(what, body, headers...)
	r := reply{t: b.t, status: response.StatusCode}
	check(json.NewDecoder(response.Body).Decode(&r.body))
	check(response.Body.Close())
	return r
}

// stream opens a lasting request, and returns what waits for its end.
func (b *browser) stream() (wantEnded func()) {
	response := b.open("GET /stream", nil)
	b.t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		b.t.Fatalf("the stream gave %s", response.Status)
	}
	return func() {
		b.t.Helper()
		defer time.AfterFunc(5*time.Second, func() { _ = response.Body.Close() }).Stop()
		if _, err := io.ReadAll(response.Body); err != nil {
			b.t.Error("the stream stayed open")
		}
	}
}

// signature answers the 428 of a request.
func (b *browser) signature(what string, body any) string {
	b.t.Helper()
	return string(must(json.Marshal(b.key.assert(b.origin, b.send(what, body).refused("signature_needed")["options"]))))
}

func (b *browser) signed(what string, body any) reply {
	b.t.Helper()
	return b.send(what, body, server.PasskeyHeader, b.signature(what, body))
}

func tokenOf(url any) string { return strings.Split(url.(string), "/")[5] }

func (b *browser) enrol(link any, name string) reply {
	b.t.Helper()
	options := b.send("POST /v1/setup/begin", object{"token": tokenOf(link), "name": name}).ok()["options"]
	return b.send("POST /v1/setup/finish", object{"token": tokenOf(link), "credential": b.key.create(b.origin, options)})
}

func (b *browser) signInAnswer() object {
	return object{"credential": b.key.assert(b.origin, b.send("POST /v1/signin/begin", nil).ok()["options"])}
}

func (b *browser) signIn() reply { return b.send("POST /v1/signin/finish", b.signInAnswer()) }

func (b *browser) session() object { return b.send("GET /v1/session", nil).ok() }

// invite enrols a passkey for a member in a new browser.
func (b *browser) invite(member string) *browser {
	b.t.Helper()
	other := b.browser(b.origin)
	other.enrol(b.signed("POST /v1/devices/links", object{"member": member}).ok()["url"], "").ok()
	return other
}

func (b *browser) pair(wish object) *browser {
	b.t.Helper()
	offer, other := b.send("POST /v1/pairings", wish).ok(), b.browser(b.origin)
	token := object{"token": tokenOf(offer["url"])}
	code := other.send("POST /v1/pairings/claim", token).ok()["code"]
	b.signed("POST /v1/pairings/"+offer["id"].(string)+"/confirm", object{"code": code}).ok()
	if options := other.send("POST /v1/pairings/finish", token).ok()["options"]; options != nil {
		other.send("POST /v1/pairings/key", object{"token": token["token"], "credential": other.key.create(b.origin, options)}).ok()
	}
	return other
}

// allowance signs the first request that waits for this browser's member.
func (b *browser) allowance() object {
	return object{"credential": b.key.assert(b.origin, b.send("GET /v1/me/waiting", nil).list()[0].(object)["options"])}
}

func allow(r approval.Request) string { return "POST /v1/me/waiting/" + r.ID + "/allow" }

func want[T comparable](t *testing.T, what string, got any, want T) {
	t.Helper()
	if got != any(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
