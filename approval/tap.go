package approval

import (
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// PurposeApprove is the purpose in the message that approves a request.
const PurposeApprove = "approve"

// A Signature is ECDSA on P-256 over the SHA-256 of a message, in ASN.1 DER.
// A passkey's is a WebAuthn assertion, with the message's Challenge.
type Signature struct {
	KeyID string `json:"key_id"`
	DER   []byte `json:"der"`

	AuthenticatorData []byte `json:"authenticator_data,omitempty"`
	ClientData        []byte `json:"client_data,omitempty"` // clientDataJSON, as it came
}

// SignedMessage builds every message that a device key signs. Each field is a netstring,
// so that none can run into the next. The expiry is in Unix milliseconds.
func SignedMessage(purpose, id string, hash Hash, nonce string, expires time.Time) (message []byte) {
	for _, field := range [...]string{"sotto/1", purpose, id, hash.String(), nonce, strconv.FormatInt(expires.UnixMilli(), 10)} {
		message = fmt.Appendf(message, "%d:%s,", len(field), field)
	}
	return message
}

// Message is what the approver's key signs to approve the request.
func (r Request) Message() []byte {
	return SignedMessage(PurposeApprove, r.ID, r.Hash, r.Nonce, r.Expires)
}

// Sign does in software what a phone does after a fingerprint.
func Sign(key *ecdsa.PrivateKey, message []byte) (Signature, error) {
	if key == nil || KeyID(&key.PublicKey) == "" {
		return Signature{}, errNotP256
	}
	digest := sha256.Sum256(message)
	der, err := ecdsa.SignASN1(rand.Reader, key, digest[:])
	return Signature{KeyID: KeyID(&key.PublicKey), DER: der}, err
}

func (k Key) verify(message []byte, s Signature) error {
	signed := message
	if k.Passkey != nil {
		client := sha256.Sum256(s.ClientData)
		signed = slices.Concat(s.AuthenticatorData, client[:])
	}
	public, err := k.Public()
	if digest := sha256.Sum256(signed); err != nil || !ecdsa.VerifyASN1(public, digest[:], s.DER) {
		return ErrBadSignature
	}
	if k.Passkey != nil {
		return k.Passkey.checkAssertion(message, s)
	}
	return nil
}

// VerifySignature returns the user whose registered key signed the message. The caller checks
// the expiry and nonce that it put in the message.
func (g *Guard) VerifySignature(ctx context.Context, message []byte, s Signature) (user string, err error) {
	var key Key
	err = g.config.Store.View(ctx, func(tx Tx) (err error) {
		key, err = tx.Key(s.KeyID)
		return err
	})
	if err != nil {
		return "", err
	}
	if err := key.verify(message, s); err != nil {
		return "", err
	}
	return key.User, nil
}

// Tap approves a waiting request of any tier with the approver's signature over Request.Message.
// A signature that fails leaves the request waiting.
func (g *Guard) Tap(ctx context.Context, now time.Time, id string, s Signature) (Request, error) {
	now = wallClock(now)
	return g.change(ctx, Durable, now, id, func(tx Tx, r *Record) error {
		if r.State != Waiting {
			return ErrSettled
		}
		key, err := tx.Key(s.KeyID)
		if err != nil {
			return err
		}
		if key.User != r.Approver || !r.hasApprover() {
			return ErrWrongKey
		}
		// The phone may show the request as it was before its deadline moved.
		err = key.verify(r.Message(), s)
		signedUntil := func(expires time.Time) bool {
			shown := r.Request
			shown.Expires = expires
			return now.Before(expires) && key.verify(shown.Message(), s) == nil
		}
		if err != nil && !slices.ContainsFunc(r.Superseded, signedUntil) {
			return err
		}
		r.Tier, r.KeyID = PhoneTap, key.ID
		if err := g.approve(now, r, CauseTap); err != nil {
			return err
		}
		return changeAccount(tx, key.User, func(a *Account) { a.Failures = nil })
	})
}
