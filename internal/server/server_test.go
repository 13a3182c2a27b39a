package server_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/client"
	"github.com/sotto/sotto/internal/server/socket"
	"github.com/sotto/sotto/internal/store"
)

// A stage is a server around a real guard, with the rooms' part noted down.
type stage struct {
	t               *testing.T
	guard           *approval.Guard
	server          *server.Server
	socket, address string
	ada, ben        *ecdsa.PrivateKey

	mu   sync.Mutex
	done []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func newStage(t *testing.T) *stage {
	dir := must(os.MkdirTemp("", "s")) //nolint:usetesting // a socket's path must be short
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	s := &stage{t: t, socket: filepath.Join(dir, "s.sock"), ada: newKey(), ben: newKey()}
	s.guard = must(approval.New(approval.Config{
		Policy: approval.DefaultPolicy(), Store: approval.NewMemoryStore(), Signer: must(approval.NewHMACSigner(make([]byte, 32))),
	}))
	must(s.guard.RegisterKey(t.Context(), "ada", &s.ada.PublicKey))
	must(s.guard.RegisterKey(t.Context(), "ben", &s.ben.PublicKey))
	s.start()
	return s
}

func (s *stage) start() {
	api, loopback := server.New(server.Parts{Version: "test", House: s}), must(net.Listen("tcp", "127.0.0.1:0"))
	for _, l := range []net.Listener{must(socket.Listen(s.socket)), loopback} {
		go func() { _ = api.Serve(l) }()
	}
	s.server, s.address = api, loopback.Addr().String()
	s.t.Cleanup(api.Close)
}

func (s *stage) device(key *ecdsa.PrivateKey) *client.Client {
	c := client.New(s.socket)
	c.Key = key
	return c
}

func (s *stage) note(words ...string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done = append(s.done, strings.Join(words, " "))
	return nil
}

func (s *stage) wantDone(want ...string) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.done, want) {
		s.t.Errorf("done: %q, want %q", s.done, want)
	}
}

func (s *stage) Agents() *desk.Desk                        { return nil }
func (s *stage) Status() server.Status                     { return server.Status{House: "practice"} }
func (s *stage) Press(_, button string, signed bool) error { return s.note(button, fmt.Sprint(signed)) }
func (s *stage) Unlock(member, _ string) error             { return s.note("unlock", member) }
func (s *stage) Type(member, _, text string) error         { return s.note(member, text) }

func (s *stage) Deny(id string) error {
	_, err := s.guard.Cancel(s.t.Context(), time.Now(), id)
	return err
}

func (s *stage) Waiting() []approval.Request {
	return must(s.guard.Waiting(s.t.Context(), time.Now(), approval.Filter{}))
}

func (s *stage) Allow(ctx context.Context, id string, signature approval.Signature) error {
	_, err := s.guard.Tap(ctx, time.Now(), id, signature)
	return err
}

func (s *stage) Inbox(_ context.Context, member string) ([]store.Message, error) {
	return []store.Message{{Text: "for " + member}}, nil
}

func (s *stage) VerifySignature(ctx context.Context, message []byte, signature approval.Signature) (string, error) {
	return s.guard.VerifySignature(ctx, message, signature)
}

func (s *stage) askToUnlock() approval.Request {
	return must(s.guard.Start(s.t.Context(), time.Now(), approval.Ask{
		Asker:  approval.Asker{User: "ada", Role: approval.RoleOwner},
		Action: approval.Action{Type: "lock.unlock", Targets: []approval.Target{{ID: "lock.front_door"}}, Source: approval.UserVoice},
	}))
}

func (s *stage) state(r approval.Request) approval.State {
	return must(s.guard.Get(s.t.Context(), time.Now(), r.ID)).State
}

// send makes a request on the loopback port, and returns its status and body as one text.
func (s *stage) send(method, path, body string, header http.Header) (string, http.Header) {
	request := must(http.NewRequestWithContext(s.t.Context(), method, "http://"+s.address+path, strings.NewReader(body)))
	if header != nil {
		request.Header, request.Host = header, header.Get("Host")
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	return response.Status + string(must(io.ReadAll(response.Body))), response.Header
}

func (s *stage) sign(key *ecdsa.PrivateKey, method, path, body string) http.Header {
	_, challenge := s.send("GET", "/", "", nil)
	return signWith(strings.Fields(challenge.Get("WWW-Authenticate"))[1], key, method, path, body)
}

func signWith(nonce string, key *ecdsa.PrivateKey, method, path, body string) http.Header {
	signature := must(approval.Sign(key, server.RequestMessage(method, path, []byte(body), nonce)))
	return http.Header{"Content-Type": {"application/json"}, "Authorization": {
		strings.Join([]string{server.SignatureScheme, nonce, signature.KeyID, base64.RawURLEncoding.EncodeToString(signature.DER)}, " "),
	}}
}

func (s *stage) want(want, method, path, body string, header http.Header) {
	s.t.Helper()
	if got, _ := s.send(method, path, body, header); !strings.Contains(got, want) {
		s.t.Errorf("%s %s: got %.300s, want %q", method, path, got, want)
	}
}

func refused(t *testing.T, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want %q", err, reason)
	}
}

func TestBareSocketMayLookAndDenyButIsNobody(t *testing.T) {
	s, ctx := newStage(t), t.Context()
	bare, request := s.device(nil), s.askToUnlock()
	for _, err := range []error{
		bare.Get(ctx, "/v1/house/waiting", nil), bare.Get(ctx, "/v1/house/inbox", nil),
		bare.Post(ctx, "/v1/house/unlock", server.Unlock{}, nil), bare.Post(ctx, "/v1/house/type", server.Typed{Text: "hello"}, nil),
		bare.Post(ctx, "/v1/house/waiting/"+request.ID+"/allow", must(approval.Sign(s.ada, request.Message())), nil),
	} {
		refused(t, err, server.ErrUnsigned.Error())
	}
	must(0, bare.Get(ctx, "/v1/house", nil))
	must(0, bare.Post(ctx, "/v1/house/press", server.Press{Button: "stop"}, nil))
	must(0, s.device(s.ada).Post(ctx, "/v1/house/press", server.Press{Button: "listen"}, nil))
	s.wantDone("stop false", "listen true")
	must(0, bare.Post(ctx, "/v1/house/waiting/"+request.ID+"/deny", nil, nil))
	if s.state(request) != approval.Rejected || must(os.Stat(s.socket)).Mode().Perm() != 0o600 {
		t.Error("want a denial and a 0600 socket")
	}
	s.server.Close()
	refused(t, s.device(nil).Get(ctx, "/v1/house", nil), "not running")
}

func TestDeviceActsAsItsOwnMemberOnly(t *testing.T) {
	s, ctx := newStage(t), t.Context()
	ada, ben, request := s.device(s.ada), s.device(s.ben), s.askToUnlock()
	must(0, ben.Post(ctx, "/v1/house/unlock", server.Unlock{}, nil))
	must(0, ada.Post(ctx, "/v1/house/type", server.Typed{Text: "hello"}, nil))
	refused(t, s.device(newKey()).Post(ctx, "/v1/house/unlock", server.Unlock{}, nil), "not registered")
	s.wantDone("unlock ben", "ada hello")
	s.want("for ben", "GET", "/v1/house/inbox", "", s.sign(s.ben, "GET", "/v1/house/inbox", ""))
	s.want("200 OK[]", "GET", "/v1/house/waiting", "", s.sign(s.ben, "GET", "/v1/house/waiting", ""))

	var wire json.RawMessage
	var list []server.Waiting
	must(0, ada.Get(ctx, "/v1/house/waiting", &wire))
	if must(0, json.Unmarshal(wire, &list)); strings.Contains(string(wire), request.Challenge) {
		t.Errorf("the one-time words are in %s", wire)
	}
	var shown approval.Action
	must(0, json.Unmarshal(list[0].Action, &shown))
	allow := func(c *client.Client, action approval.Action) error {
		message := approval.SignedMessage(approval.PurposeApprove, list[0].ID, must(action.Hash()), list[0].Nonce, list[0].Expires)
		return c.Post(ctx, "/v1/house/waiting/"+request.ID+"/allow", must(approval.Sign(c.Key, message)), nil)
	}
	refused(t, allow(ben, shown), "someone else")
	refused(t, allow(ada, approval.Action{Type: "lock.lock"}), "bad_signature")
	if must(0, allow(ada, shown)); s.state(request) != approval.Approved {
		t.Error("not approved")
	}
}

func TestSignatureCoversOneRequestOnce(t *testing.T) {
	const path = "/v1/house/unlock"
	s := newStage(t)
	header, unused := s.sign(s.ada, "POST", path, "{}"), s.sign(s.ada, "POST", path, "{}")
	s.want("bad_signature", "PUT", path, "{}", header)
	s.want("bad_signature", "POST", path+"?x", "{}", header)
	s.want("bad_signature", "POST", path, `{"room":"hall"}`, header)
	s.want("200", "POST", path, "{}", header)
	s.want("the nonce is", "POST", path, "{}", header)
	s.want("the nonce is", "POST", path, "{}", signWith("9999999999999.made.up", s.ada, "POST", path, "{}"))
	s.server.Close()
	s.start()
	s.want("the nonce is", "POST", path, "{}", header)
	s.want("the nonce is", "POST", path, "{}", unused)
	s.wantDone("unlock ada")
}

func TestLoopbackHasNoOpenEndpoint(t *testing.T) {
	s := newStage(t)
	for _, route := range []string{"GET /v1/house", "POST /v1/house/press", "POST /v1/house/waiting/x/deny", "GET /openapi.json", "GET /"} {
		method, path, _ := strings.Cut(route, " ")
		s.want("401", method, path, "", nil)
	}
	for _, c := range [][3]string{
		{"Host", "other.test", "host name"}, {"Origin", "http://other.test", "another origin"}, {"Origin", "null", "another origin"},
		{"Origin", "http://" + s.address, "200"},
	} {
		header := s.sign(s.ada, "GET", "/v1/house", "")
		header.Set(c[0], c[1])
		s.want(c[2], "GET", "/v1/house", "", header)
	}
	deep := strings.Repeat("[", 65) + strings.Repeat("]", 65)
	for body, want := range map[string]string{deep: "64 levels", `{"text":"\"` + deep + `"}`: "200"} {
		s.want(want, "POST", "/v1/house/type", body, s.sign(s.ada, "POST", "/v1/house/type", body))
	}
}
