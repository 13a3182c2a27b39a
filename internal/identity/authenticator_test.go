package identity_test

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/go-webauthn/webauthn/protocol/webauthncbor"

	"github.com/sotto/sotto/approval"
)

// The flags of authenticator data.
const (
	present  = 0x01
	verified = 0x04
	synced   = 0x08
	attested = 0x40
)

// An authenticator holds one passkey, in software.
type authenticator struct {
	key    *ecdsa.PrivateKey
	id     []byte
	flags  byte
	origin string // if set, the page that it believes is asking
}

func newAuthenticator() *authenticator {
	return &authenticator{key: must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), id: []byte(rand.Text()), flags: present | verified}
}

func (a *authenticator) keyID() string { return approval.KeyID(&a.key.PublicKey) }

var encode = base64.RawURLEncoding.EncodeToString

func (a *authenticator) clientData(kind, origin string, options object) []byte {
	return must(json.Marshal(object{"type": kind, "challenge": options["challenge"], "origin": cmp.Or(a.origin, origin)}))
}

func (a *authenticator) data(site any, flags byte) []byte {
	hash := sha256.Sum256([]byte(site.(string)))
	return append(hash[:], a.flags|flags, 0, 0, 0, 0)
}

func (a *authenticator) credential(response object) object {
	return object{"id": encode(a.id), "rawId": encode(a.id), "type": "public-key", "response": response}
}

func (a *authenticator) create(origin string, options any) object {
	point := must(a.key.PublicKey.Bytes())
	cose := must(webauthncbor.Marshal(map[int]any{1: 2, 3: -7, -1: 1, -2: point[1:33], -3: point[33:]}))
	data := slices.Concat(a.data(options.(object)["rp"].(object)["id"], attested), make([]byte, 16), []byte{0, byte(len(a.id))}, a.id, cose)
	return a.credential(object{
		"clientDataJSON":    encode(a.clientData("webauthn.create", origin, options.(object))),
		"attestationObject": encode(must(webauthncbor.Marshal(object{"fmt": "none", "attStmt": object{}, "authData": data}))),
	})
}

func (a *authenticator) assert(origin string, options any) object {
	client, data := a.clientData("webauthn.get", origin, options.(object)), a.data(options.(object)["rpId"], 0)
	hash := sha256.Sum256(client)
	signature := must(approval.Sign(a.key, slices.Concat(data, hash[:])))
	return a.credential(object{"clientDataJSON": encode(client), "authenticatorData": encode(data), "signature": encode(signature.DER)})
}
