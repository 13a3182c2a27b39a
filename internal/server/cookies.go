package server

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"strings"

	"github.com/coder/websocket"
)

// A browser sends a cookie to every port of a host, but keeps a page's storage for one port alone. So the page keeps
// a random key there, and each cookie is sealed with it: another server on this host is sent nothing that it can use.
const (
	// PageKeyHeader carries the page's key: 32 bytes, in hexadecimal.
	PageKeyHeader = "Sotto-Page-Key"
	pageKeyBytes  = 32

	// A page cannot give a WebSocket a header, so it offers socketProtocol, and its key as a second protocol.
	socketProtocol    = "sotto"
	keyProtocolPrefix = "page-key."
)

// sealOf is nil for a request that has no page's key.
func sealOf(r *http.Request) cipher.AEAD {
	text := r.Header.Get(PageKeyHeader)
	for offered := range strings.SplitSeq(r.Header.Get("Sec-WebSocket-Protocol"), ",") {
		if key, ok := strings.CutPrefix(strings.TrimSpace(offered), keyProtocolPrefix); ok {
			text = key
		}
	}
	key, err := hex.DecodeString(text)
	if err != nil || len(key) != pageKeyBytes {
		return nil
	}
	block, _ := aes.NewCipher(key)                 // its length is right
	seal, _ := cipher.NewGCMWithRandomNonce(block) // and the block is AES
	return seal
}

// Cookie returns what SetCookie gave the caller, or "".
func Cookie(ctx context.Context, name string) string {
	c := callerOf(ctx)
	return CookieOf(c.visit.request, name, c.browser.Origin)
}

// CookieOf is Cookie, for a request that is not yet admitted.
func CookieOf(r *http.Request, name, origin string) string {
	cookie, err := r.Cookie(cookieName(name, origin))
	seal := sealOf(r)
	if err != nil || seal == nil {
		return ""
	}
	sealed, _ := base64.RawURLEncoding.DecodeString(cookie.Value) // what is malformed does not open
	value, err := seal.Open(nil, nil, sealed, []byte(name))
	if err != nil {
		return ""
	}
	return string(value)
}

// HasLostKey reports whether the caller has a cookie that its page's key does not open. That proves nothing.
func HasLostKey(ctx context.Context, name string) bool {
	c := callerOf(ctx)
	_, err := c.visit.request.Cookie(cookieName(name, c.browser.Origin))
	return err == nil && Cookie(ctx, name) == ""
}

// SetCookie sets a cookie that scripts cannot read, other sites cannot send and only the page's key opens.
// A caller without a key gets none.
func SetCookie(ctx context.Context, name, value string, maxAge int) {
	c := callerOf(ctx)
	seal := sealOf(c.visit.request)
	if seal == nil {
		return
	}
	http.SetCookie(c.visit.response, &http.Cookie{ //nolint:gosec // localhost has no TLS
		Name:   cookieName(name, c.browser.Origin),
		Value:  base64.RawURLEncoding.EncodeToString(seal.Seal(nil, nil, []byte(value), []byte(name))),
		MaxAge: maxAge, Path: "/",
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(c.browser.Origin, "https:"),
	})
}

// cookieName keeps a cookie apart from those of a neighbouring host.
func cookieName(name, origin string) string {
	if strings.HasPrefix(origin, "https:") {
		name = "__Host-" + name
	}
	return name
}

// AcceptSocket takes up an admitted page's WebSocket. If it fails, it has answered.
func AcceptSocket(w http.ResponseWriter, r *http.Request) (*websocket.Conn, error) {
	return websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols:   []string{socketProtocol},
		OriginPatterns: []string{CallerOf(r.Context()).Origin}, // already checked, and behind a proxy it need not be Host
	})
}
