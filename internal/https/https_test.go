package https

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const (
	host       = "sotto.localhost" // so that only loopback is bound
	setupToken = "first-run"
	signed     = "signing owner"
)

// A fixture is a front on the real server. Its browsers say who they are in a header.
type fixture struct {
	*Front
	t         *testing.T
	api       *server.Server
	url       string
	ahead     atomic.Int64 // of the wall clock
	addresses sync.Map
}

type browsers struct{ *fixture }

func (b browsers) Addresses() (all []string) {
	for address := range b.addresses.Range {
		all = append(all, address.(string))
	}
	return all
}

func (browsers) Identify(r *http.Request, _ string) server.Caller {
	who := r.Header.Get("Who")
	return server.Caller{Member: who, Role: strings.TrimPrefix(who, "signing "), Session: who != ""}
}

func (browsers) Countersign(_ context.Context, c server.Caller, summary string, _ [32]byte, _ string) error {
	if c.Member != signed {
		return server.Refuse(http.StatusPreconditionRequired, "signature_needed", summary)
	}
	return nil
}

func (browsers) CheckLink(_ context.Context, token string) error {
	if token != setupToken {
		return server.Refuse(http.StatusForbidden, "link", "unknown link")
	}
	return nil
}

func (b browsers) Settle(_ context.Context, address string) error {
	b.addresses.Store(address, true)
	return nil
}

func (b browsers) Move(ctx context.Context, address string) (*identity.Invitation, error) {
	return &identity.Invitation{URL: address + "/#/setup/key"}, b.Settle(ctx, address)
}

func (b browsers) Withdraw(_ context.Context, address string) error {
	b.addresses.Delete(address)
	return nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) *fixture {
	s, err := store.Open(t.Context(), home.At(t.TempDir()))
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	f := &fixture{t: t}
	check(t, f.boot(s))
	return f
}

func (f *fixture) boot(s Settings) (err error) {
	trouble := func(err error) { f.t.Error(err) }
	api := server.New(server.Parts{Browsers: browsers{f}, Trouble: trouble})
	f.t.Cleanup(api.Close)
	f.Front, err = New(f.t.Context(), Parts{Settings: s, Serve: api.Serve, Addresses: browsers{f}, Now: f.now, Trouble: trouble})
	check(f.t, err)
	Register(api.API(), f.Front)
	l := occupy(f.t, 0)
	go func() { _ = api.Serve(l) }()
	f.api, f.url = api, "http://"+l.Addr().String()
	return f.Start(l.Addr().String())
}

func (f *fixture) now() time.Time { return time.Now().Add(time.Duration(f.ahead.Load())) }

func occupy(t *testing.T, port int) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	check(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func portOf(l net.Listener) int { return l.Addr().(*net.TCPAddr).Port }

func freePort(t *testing.T) int {
	l := occupy(t, 0)
	defer l.Close()
	return portOf(l)
}

func (f *fixture) call(who, method, path string, body any, want int) []byte {
	f.t.Helper()
	encoded, err := json.Marshal(body)
	check(f.t, err)
	request, err := http.NewRequestWithContext(f.t.Context(), method, f.url+path, bytes.NewReader(encoded))
	check(f.t, err)
	request.Header = http.Header{"Who": {who}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	check(f.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	check(f.t, err)
	if response.StatusCode != want || bytes.Contains(answer, []byte("PRIVATE KEY-")) {
		f.t.Fatalf("%s %s: %d %s, want %d and no key", method, path, response.StatusCode, answer, want)
	}
	return answer
}

func (f *fixture) put(c Choice) (s State) {
	f.t.Helper()
	check(f.t, json.Unmarshal(f.call(signed, http.MethodPut, "/v1/https", c, http.StatusOK), &s))
	return s
}

func (f *fixture) download() *x509.Certificate {
	f.t.Helper()
	root, err := x509.ParseCertificate(f.call("", http.MethodGet, "/sotto.crt", nil, http.StatusOK))
	check(f.t, err)
	return root
}

func trusting(root *x509.Certificate) *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AddCert(root)
	return pool
}

// visit connects as a phone that trusts root, and checks that the server's rules hold there.
func (f *fixture) visit(root *x509.Certificate, port int) *tls.Conn {
	f.t.Helper()
	conn, err := tls.Dial("tcp", fmt.Sprint("127.0.0.1:", port), &tls.Config{ServerName: host, RootCAs: trusting(root), Time: f.now})
	check(f.t, err)
	f.t.Cleanup(func() { _ = conn.Close() })
	_, err = fmt.Fprintf(conn, "GET /v1/https HTTP/1.1\r\nHost: %s:%d\r\n\r\n", host, port)
	check(f.t, err)
	answer := make([]byte, len("HTTP/1.1 401"))
	if _, err = io.ReadFull(conn, answer); string(answer) != "HTTP/1.1 401" {
		f.t.Fatalf("an unpaired phone got %q, %v", answer, err)
	}
	return conn
}

func TestOnlyASignedChoiceOrTheSetupLinkOpensAPort(t *testing.T) {
	f := start(t)
	c := Choice{Mode: Authority, Host: host, Port: freePort(t)}
	f.call("", http.MethodPut, "/v1/https", c, http.StatusUnauthorized)
	f.call("signing member", http.MethodPut, "/v1/https", c, http.StatusForbidden)
	f.call("owner", http.MethodPut, "/v1/https", c, http.StatusPreconditionRequired)
	f.call("", http.MethodPost, "/v1/setup/https", SetupStep{"guess", c}, http.StatusForbidden)
	f.call("", http.MethodPost, "/v1/setup/https/state", SetupStep{Token: "guess"}, http.StatusForbidden)
	f.call("", http.MethodPost, "/v1/setup/https", SetupStep{Token: setupToken}, http.StatusUnprocessableEntity)
	f.call("", http.MethodGet, "/sotto.crt", nil, http.StatusNotFound)
	check(t, occupy(t, c.Port).Close())

	f.call("", http.MethodPost, "/v1/setup/https", SetupStep{setupToken, c}, http.StatusOK)
	f.visit(f.download(), c.Port)
}

func TestTheAuthorityRenewsItsLeafAndOutlastsRestartsAndOff(t *testing.T) {
	f := start(t)
	c := Choice{Mode: Authority, Host: " HTTPS://Sotto.localhost/", Port: freePort(t)}
	state, root := f.put(c), f.download()
	address := fmt.Sprintf("https://%s:%d", host, c.Port)
	if state.Address != address || state.PasskeyLink != address+"/#/setup/key" || state.Fingerprint != fmt.Sprintf("% X", sha256.Sum256(root.Raw)) {
		t.Errorf("the page is told %+v", state)
	}
	f.visit(root, c.Port)
	f.ahead.Store(int64(2 * leafLife))
	f.visit(root, c.Port)

	f.api.Close()
	check(t, f.boot(f.Settings))
	open := f.visit(root, c.Port)
	f.call("owner", http.MethodDelete, "/v1/https", nil, http.StatusOK)
	check(t, open.SetReadDeadline(time.Now().Add(5*time.Second)))
	if _, err := io.ReadAll(open); err != nil || len(browsers{f}.Addresses()) > 0 {
		t.Errorf("after off, a connection ended with %v, and the addresses are %v", err, browsers{f}.Addresses())
	}
	check(t, occupy(t, c.Port).Close())
	f.put(c)
	f.visit(root, c.Port)
}

func TestTheAuthorityVouchesForNoOtherName(t *testing.T) {
	made, err := newAuthority(host, time.Now())
	check(t, err)
	authority, err := made.parse()
	check(t, err)
	for _, name := range []string{"bank.example", "notsotto.localhost", "localhost"} {
		forged, err := issue(authority, name, time.Now())
		check(t, err)
		_, err = forged.Leaf.Verify(x509.VerifyOptions{DNSName: name, Roots: trusting(authority.Leaf)})
		if invalid, _ := errors.AsType[x509.CertificateInvalidError](err); invalid.Reason != x509.CANotAuthorizedForThisName {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// bought returns a certificate as an owner would bring it, and the root that it rests on.
func bought(t *testing.T, issued time.Time) (Choice, *x509.Certificate) {
	made, err := newAuthority(host, issued)
	check(t, err)
	authority, err := made.parse()
	check(t, err)
	leaf, err := issue(authority, host, issued)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(leaf.PrivateKey)
	check(t, err)
	return Choice{Own, host, freePort(t), encodePEM("CERTIFICATE", leaf.Leaf.Raw), encodePEM("PRIVATE KEY", key)}, authority.Leaf
}

func TestAnOwnCertificateIsServedAndReplacedOnTheSamePort(t *testing.T) {
	f := start(t)
	first, root := bought(t, time.Now())
	first.Certificate = "\ufeff" + strings.ReplaceAll(first.Certificate, "\n", "\r\n")
	f.put(first)
	f.visit(root, first.Port)
	second, root := bought(t, time.Now())
	second.Port = first.Port
	f.put(second)
	f.visit(root, first.Port)
	f.ahead.Store(int64(leafLife + day))
	if trouble := f.state().Trouble; !strings.Contains(trouble, "expired") {
		t.Errorf("once it has expired, the page is told %q", trouble)
	}
}

func TestABadChoiceIsExplainedAndChangesNothing(t *testing.T) {
	f := start(t)
	good, root := bought(t, time.Now())
	expired, _ := bought(t, time.Now().Add(-2*leafLife))
	f.put(good)
	for want, bad := range map[string]Choice{
		"IP address":      {Mode: Authority, Host: "127.0.0.1"},
		"no port":         {Mode: Authority, Host: host + ":8443"},
		"must look like":  {Mode: Authority, Host: "localhost"},
		"ends in .ts.net": {Mode: Tailscale, Host: host},
		"be opened":       {Mode: Authority, Host: host, Port: portOf(occupy(t, 0))},
		"not a PEM":       {Own, host, good.Port, good.Key, good.Certificate},
		"does not match":  {Own, host, good.Port, good.Certificate, expired.Key},
		"passphrase":      {Own, host, good.Port, good.Certificate, encodePEM("ENCRYPTED PRIVATE KEY", []byte("sealed"))},
		"is not for":      {Own, "other.localhost", good.Port, good.Certificate, good.Key},
		"expired":         expired,
	} {
		if answer := f.call(signed, http.MethodPut, "/v1/https", bad, http.StatusUnprocessableEntity); !bytes.Contains(answer, []byte(want)) {
			t.Errorf("want %q in %s", want, answer)
		}
	}
	f.api.Close()
	check(t, f.boot(f.Settings))
	f.visit(root, good.Port)
}

func TestAPortTakenAtStartIsToldAndCanBeChosenAgain(t *testing.T) {
	f := start(t)
	c := Choice{Mode: Authority, Host: host, Port: freePort(t)}
	f.put(c)
	f.visit(f.download(), c.Port)
	f.api.Close()
	other := occupy(t, c.Port)
	if err := f.boot(f.Settings); err == nil || f.state().Trouble == "" {
		t.Fatalf("start: %v; the page is told %+v", err, f.state())
	}
	check(t, other.Close())
	if trouble := f.put(c).Trouble; trouble != "" {
		t.Error(trouble)
	}
	f.visit(f.download(), c.Port)
}

func TestTailscaleOpensNoPort(t *testing.T) {
	f := start(t)
	before := Choice{Mode: Authority, Host: host, Port: freePort(t)}
	f.put(before)
	state := f.put(Choice{Mode: Tailscale, Host: "box.tail0.ts.net.", Port: before.Port})
	occupy(t, before.Port)
	if got := (browsers{f}).Addresses(); !slices.Equal(got, []string{"https://box.tail0.ts.net"}) || state.TailscaleCommand != "tailscale serve --bg "+f.url {
		t.Errorf("the addresses are %v, and the page is told %+v", got, state)
	}
}
