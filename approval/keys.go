package approval

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Errors about device keys.
var (
	ErrUnknownKey = errors.New("the key is not registered")
	ErrWrongKey   = errors.New("the key belongs to someone else")
	errNotP256    = errors.New("a device key must be a P-256 public key")
)

// A Key is a device's registered P-256 public key.
type Key struct {
	ID    string `json:"id"`
	User  string `json:"user"`
	Point []byte `json:"point"` // uncompressed, as in SEC 1

	Passkey *Passkey `json:"passkey,omitempty"` // nil for a plain device key
}

// Public returns the key in the form that crypto/ecdsa takes.
func (k Key) Public() (*ecdsa.PublicKey, error) {
	return ecdsa.ParseUncompressedPublicKey(elliptic.P256(), k.Point)
}

// KeyID names a key: the first 16 bytes of the SHA-256 of its uncompressed point, in hexadecimal.
// It is "" for anything but a valid P-256 key.
func KeyID(public *ecdsa.PublicKey) string {
	key, _ := newKey("", public)
	return key.ID
}

func newKey(user string, public *ecdsa.PublicKey) (Key, error) {
	if public == nil || *public == (ecdsa.PublicKey{Curve: public.Curve}) || public.Curve != elliptic.P256() {
		return Key{}, errNotP256
	}
	point, err := public.Bytes()
	if err != nil {
		return Key{}, errNotP256
	}
	sum := sha256.Sum256(point)
	return Key{ID: hex.EncodeToString(sum[:16]), User: user, Point: point}, nil
}

// ParsePublicKey reads a P-256 key from a PEM file with a PUBLIC KEY block.
func ParsePublicKey(file []byte) (*ecdsa.PublicKey, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	block, _ := pem.Decode(text)
	if block == nil || block.Type != "PUBLIC KEY" {
		return nil, errors.New("expected a PEM file that begins with a PUBLIC KEY; `openssl pkey -pubout` makes one from a private key")
	}
	parsed, err := x509.ParsePKIXPublicKey(block.Bytes)
	public, _ := parsed.(*ecdsa.PublicKey)
	if err != nil || KeyID(public) == "" {
		return nil, errNotP256
	}
	return public, nil
}

// RegisterKey lets a key sign for a user. The host decides who may register one.
func (g *Guard) RegisterKey(ctx context.Context, user string, public *ecdsa.PublicKey) (keyID string, err error) {
	return g.register(ctx, user, public, nil)
}

func (g *Guard) register(ctx context.Context, user string, public *ecdsa.PublicKey, passkey *Passkey) (keyID string, err error) {
	if user == "" {
		return "", errors.New("a key needs a user")
	}
	key, err := newKey(user, public)
	if err != nil {
		return "", err
	}
	key.Passkey = passkey
	err = g.config.Store.Update(ctx, Durable, func(tx Tx) error {
		known, err := tx.Key(key.ID)
		if errors.Is(err, ErrUnknownKey) || err == nil && known.User == user && passkey != nil {
			return tx.PutKey(key)
		}
		if err == nil && known.User != user {
			return ErrWrongKey
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return key.ID, nil
}

// RevokeKey forgets a key. The unspent permits that it approved are refused from then on.
func (g *Guard) RevokeKey(ctx context.Context, keyID string) error {
	return g.config.Store.Update(ctx, Durable, func(tx Tx) error {
		if _, err := tx.Key(keyID); err != nil {
			return err
		}
		return tx.DeleteKey(keyID)
	})
}

// Keys lists a user's keys.
func (g *Guard) Keys(ctx context.Context, user string) (keys []Key, err error) {
	err = g.config.Store.View(ctx, func(tx Tx) (err error) {
		keys, err = tx.Keys(user)
		return err
	})
	return keys, err
}
