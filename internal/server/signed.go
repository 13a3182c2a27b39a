package server

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sotto/sotto/approval"
)

// SignatureScheme names the Authorization header of a device key. Sent alone, it gets a nonce in
// WWW-Authenticate; then it is followed by that nonce, the key's id and the signature in base64url.
const SignatureScheme = "Sotto-Key"

const nonceLife = 30 * time.Second

// RequestMessage is what a device signs for one request.
func RequestMessage(method, uri string, body []byte, nonce string) []byte {
	return approval.SignedMessage("request", method+" "+uri, sha256.Sum256(body), nonce, expiryOf(nonce))
}

func expiryOf(nonce string) time.Time {
	text, _, _ := strings.Cut(nonce, ".")
	milliseconds, _ := strconv.ParseInt(text, 10, 64)
	return time.UnixMilli(milliseconds)
}

func (s *Server) signer(r *http.Request, credential string, body []byte) (string, error) {
	parts := strings.Fields(credential)
	if len(parts) != 3 || s.House == nil {
		return "", huma.Error401Unauthorized("a signature is a nonce, a key id and base64url")
	}
	der, _ := base64.RawURLEncoding.DecodeString(parts[2]) // what does not decode does not verify
	message := RequestMessage(r.Method, r.URL.RequestURI(), body, parts[0])
	member, err := s.House.VerifySignature(r.Context(), message, approval.Signature{KeyID: parts[1], DER: der})
	if err != nil {
		return "", huma.Error401Unauthorized(err.Error())
	}
	if !s.nonces.spend(time.Now(), parts[0]) {
		return "", huma.Error401Unauthorized("the nonce is used, expired or from before a restart")
	}
	return member, nil
}

// nonces vouch for themselves, so that asking for one costs no memory. Their key ends with the process.
type nonces struct {
	key   string
	mu    sync.Mutex
	spent map[string]bool
}

func newNonces() *nonces { return &nonces{key: rand.Text(), spent: map[string]bool{}} }

func (n *nonces) seal(text string) string {
	mac := hmac.New(sha256.New, []byte(n.key))
	mac.Write([]byte(text))
	return text + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (n *nonces) issue(now time.Time) string {
	return n.seal(strconv.FormatInt(now.Add(nonceLife).UnixMilli(), 10) + "." + rand.Text())
}

func (n *nonces) spend(now time.Time, nonce string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	maps.DeleteFunc(n.spent, func(old string, _ bool) bool { return now.After(expiryOf(old).Add(time.Hour)) })
	text := nonce[:max(0, strings.LastIndexByte(nonce, '.'))]
	if n.spent[nonce] || !now.Before(expiryOf(nonce)) || !hmac.Equal([]byte(nonce), []byte(n.seal(text))) {
		return false
	}
	n.spent[nonce] = true
	return true
}
