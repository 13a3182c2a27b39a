package notify

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	webpush "github.com/SherClockHolmes/webpush-go"
	"github.com/golang-jwt/jwt/v5"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/localnet"
)

const pushOrigin = "https://example.com" // the name on httptest's certificate

var base64url = base64.RawURLEncoding

func nowhere(netip.Addr) bool { return false }

// A browser holds the keys that open its notices.
type browser struct {
	key  *ecdh.PrivateKey
	auth []byte
}

func newBrowser(t *testing.T) browser {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	check(t, err)
	return browser{key, []byte(rand.Text()[:16])}
}

func (b browser) at(endpoint string) Subscription {
	return Subscription{endpoint, webpush.Keys{Auth: base64url.EncodeToString(b.auth), P256dh: base64url.EncodeToString(b.key.PublicKey().Bytes())}}
}

// open follows RFC 8291.
func (b browser) open(t *testing.T, body []byte) string {
	salt, senderKey, sealed := body[:16], body[21:86], body[86:]
	sender, err := ecdh.P256().NewPublicKey(senderKey)
	check(t, err)
	shared, err := b.key.ECDH(sender)
	check(t, err)
	derive := func(secret, salt []byte, info string, size int) []byte {
		key, err := hkdf.Key(sha256.New, secret, salt, info, size)
		check(t, err)
		return key
	}
	material := derive(shared, b.auth, "WebPush: info\x00"+string(b.key.PublicKey().Bytes())+string(senderKey), 32)
	block, err := aes.NewCipher(derive(material, salt, "Content-Encoding: aes128gcm\x00", 16))
	check(t, err)
	gcm, err := cipher.NewGCM(block)
	check(t, err)
	text, err := gcm.Open(nil, derive(material, salt, "Content-Encoding: nonce\x00", 12), sealed, nil)
	check(t, err)
	return strings.TrimRight(string(text), "\x00\x02")
}

type pushed struct {
	authorization string
	body          []byte
}

// pushService is all that the notifier can then dial. The endpoint /gone answers as one that has ended.
func (f *fixture) pushService() <-chan pushed {
	got := make(chan pushed, 100)
	mock := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/gone" {
			w.WriteHeader(http.StatusGone)
			return
		}
		body, _ := io.ReadAll(r.Body)
		got <- pushed{r.Header.Get("Authorization"), body}
		w.WriteHeader(http.StatusCreated)
	}))
	f.t.Cleanup(mock.Close)
	f.pushClient = mock.Client()
	f.pushClient.Transport.(*http.Transport).DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, mock.Listener.Addr().String())
	}
	return got
}

func TestAPushOpensToTheNeutralNoticeAndIsSignedByTheKeptKey(t *testing.T) {
	f, phone := start(t), newBrowser(t)
	service := f.pushService()
	f.call("Ada's phone", "", http.MethodPost, pushPath, phone.at(pushOrigin+"/ada"), http.StatusOK)
	f.Notify("Ada")
	got := receive(t, service)
	if text, want := phone.open(t, got.body), fmt.Sprintf(`{"body":%q,"title":"Sotto","url":%q}`, Line, link); text != want {
		t.Errorf("the notice is %s, want %s", text, want)
	}

	restarted, err := New(t.Context(), f.Parts)
	check(t, err)
	token, key, _ := strings.Cut(strings.TrimPrefix(got.authorization, "vapid t="), ", k=")
	if key != f.notices("Ada").PushKey || key != restarted.key.Public {
		t.Errorf("the key %s is not the one that pages get, before and after a restart", key)
	}
	point, err := base64url.DecodeString(key)
	check(t, err)
	_, err = jwt.Parse(token, func(*jwt.Token) (any, error) { return ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point) },
		jwt.WithAudience(pushOrigin), jwt.WithSubject(contact), jwt.WithExpirationRequired())
	check(t, err)
}

func TestSubscriptionsEnd(t *testing.T) {
	f, b := start(t), newBrowser(t)
	f.pushService()
	want := func(why string, paths ...string) {
		t.Helper()
		if got := f.notices("Ada").Endpoints; !slices.EqualFunc(got, paths, func(a, b string) bool { return a == pushOrigin+b }) {
			t.Fatalf("%s: %v, want %v", why, got, paths)
		}
	}
	f.call("Ada", "", http.MethodPost, pushPath, b.at(pushOrigin+"/laptop"), http.StatusPreconditionRequired)
	f.call("Ada", "signed", http.MethodPost, pushPath, b.at(pushOrigin+"/laptop"), http.StatusOK)
	for _, path := range []string{"/gone", "/phone", "/phone"} {
		f.call("Ada's phone", "", http.MethodPost, pushPath, b.at(pushOrigin+path), http.StatusOK)
	}
	want("at first", "/laptop", "/gone", "/phone")
	f.test("Ada", http.StatusBadGateway)
	want("gone", "/laptop", "/phone")
	f.revoked.Store("Ada's phone", true)
	want("revoked", "/laptop")
	f.call("Ben", "", http.MethodPost, pushPath+"/end", Ending{pushOrigin + "/laptop"}, http.StatusOK)
	want("ended by another member", "/laptop")
	f.call("Ada", "", http.MethodPost, pushPath+"/end", Ending{pushOrigin + "/laptop"}, http.StatusOK)
	want("ended")
	for i := range 10 {
		f.call("Ada", "signed", http.MethodPost, pushPath, b.at(fmt.Sprint(pushOrigin, "/", i)), http.StatusOK)
	}
	want("too many", "/2", "/3", "/4", "/5", "/6", "/7", "/8", "/9")
}

func TestBadSubscriptionsAreRefused(t *testing.T) {
	b := newBrowser(t)
	for _, endpoint := range []string{
		"", "http://example.com/a", "https:///a", "https://ada@example.com/a", "https://127.0.0.1/a", "https://[::1]/a", "https://10.0.0.1/a",
		"https://[::ffff:192.168.0.1]/a", "https://169.254.1.1/a", "https://100.64.0.1/a", "https://0.0.0.0/a", "https://[64:ff9b::a00:1]/a",
	} {
		if b.at(endpoint).check() == nil {
			t.Errorf("%q was taken", endpoint)
		}
	}
	for _, endpoint := range []string{pushOrigin, "https://203.0.113.7/a", "https://[2001:db8::1]/a"} {
		check(t, b.at(endpoint).check())
	}
	if (Subscription{pushOrigin, webpush.Keys{Auth: "a", P256dh: "b"}}).check() == nil {
		t.Error("bad keys were taken")
	}
}

func TestANameThatLeadsInsideIsRefusedAtTheDial(t *testing.T) {
	var connections atomic.Int32
	mock := httptest.NewUnstartedServer(http.NotFoundHandler())
	mock.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	mock.StartTLS()
	defer mock.Close()
	n, err := New(t.Context(), start(t).Parts)
	check(t, err)
	to := newBrowser(t).at(strings.Replace(mock.URL, "127.0.0.1", "localhost", 1))
	if err := n.push(t.Context(), to, link); !errors.Is(err, errForbiddenAddress) || connections.Load() > 0 {
		t.Errorf("%v, after %d connections", err, connections.Load())
	}
}

func TestNoAddressIsBothPublicAndInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		raw := rapid.SliceOfN(rapid.Byte(), 16, 16).Draw(t, "address")
		raw[0] = rapid.SampledFrom([]byte{0, 10, 127, 172, 192, 0xfc, 0xfd, raw[0]}).Draw(t, "first")
		four := netip.AddrFrom4([4]byte(raw))
		for _, addr := range []netip.Addr{four, netip.AddrFrom16(four.As16()), netip.AddrFrom16([16]byte(raw))} {
			if public(addr) && localnet.Inside(addr) {
				t.Fatal(addr)
			}
		}
	})
}
