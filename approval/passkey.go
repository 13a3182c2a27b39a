package approval

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// Why a passkey's genuine signature is refused. Each is also an ErrBadSignature.
var (
	ErrOtherMessage error = misused("the signature was made for something else")
	ErrOtherOrigin  error = misused("the signature was made on another site")
	ErrUnverified   error = misused("the signature was made without a fingerprint, face or PIN")
)

type misused string

func (m misused) Error() string { return string(m) }
func (misused) Unwrap() error   { return ErrBadSignature }

// A Passkey is what WebAuthn adds to a Key. Such a key signs by assertions alone.
type Passkey struct {
	CredentialID []byte    `json:"credential_id"`
	RPID         string    `json:"rp_id"`
	Origins      []string  `json:"origins"` // the pages that may ask for its signature, each exact
	Synced       bool      `json:"synced"`  // it says that it may leave its device
	Name         string    `json:"name"`
	Created      time.Time `json:"created"`
}

// Challenge is the WebAuthn challenge with which a passkey signs a message.
func Challenge(message []byte) []byte {
	sum := sha256.Sum256(message)
	return sum[:]
}

// RegisterPasskey lets a passkey sign for a user, or updates one of theirs. The host checks the ceremony that made it.
func (g *Guard) RegisterPasskey(ctx context.Context, user string, public *ecdsa.PublicKey, p Passkey) (keyID string, err error) {
	if p.RPID == "" || len(p.Origins) == 0 {
		return "", errors.New("a passkey needs an RP ID and an origin")
	}
	return g.register(ctx, user, public, &p)
}

// Authenticator data begins with the hash of the RP ID, one byte of flags and a counter.
const (
	flagsAt              = sha256.Size
	minAuthenticatorData = flagsAt + 1 + 4
	presentAndVerified   = 0x01 | 0x04
)

func (p *Passkey) checkAssertion(message []byte, s Signature) error {
	var client struct {
		Type        string `json:"type"`
		Challenge   string `json:"challenge"`
		Origin      string `json:"origin"`
		CrossOrigin bool   `json:"crossOrigin"`
	}
	site := sha256.Sum256([]byte(p.RPID))
	switch {
	case len(s.AuthenticatorData) < minAuthenticatorData || json.Unmarshal(s.ClientData, &client) != nil:
		return ErrBadSignature
	case client.Type != "webauthn.get" || client.Challenge != base64.RawURLEncoding.EncodeToString(Challenge(message)):
		return ErrOtherMessage
	case client.CrossOrigin || !slices.Contains(p.Origins, client.Origin) || !bytes.HasPrefix(s.AuthenticatorData, site[:]):
		return ErrOtherOrigin
	case s.AuthenticatorData[flagsAt]&presentAndVerified != presentAndVerified:
		return ErrUnverified
	}
	return nil
}
