package approval

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"hash"
	"sync"
)

// A Signer signs and checks permits. It must be safe for concurrent use.
type Signer interface {
	Sign(message []byte) ([]byte, error)
	Verify(message, signature []byte) bool
}

// ErrCannotMint is what a Signer with only a public key returns from Sign.
var ErrCannotMint = errors.New("this guard can verify permits but not issue them")

// NewHMACSigner signs with HMAC-SHA256. The key is at least 32 random bytes.
func NewHMACSigner(key []byte) (Signer, error) {
	if len(key) < sha256.Size {
		return nil, errors.New("an HMAC key must be at least 32 bytes")
	}
	return newHMAC(bytes.Clone(key)), nil
}

type hmacSigner struct{ keyed sync.Pool }

func newHMAC(key []byte) *hmacSigner {
	return &hmacSigner{sync.Pool{New: func() any { return hmac.New(sha256.New, key) }}}
}

func (s *hmacSigner) sum(message []byte) []byte {
	mac := s.keyed.Get().(hash.Hash)
	defer s.keyed.Put(mac)
	mac.Reset()
	mac.Write(message)
	return mac.Sum(nil)
}

func (s *hmacSigner) Sign(message []byte) ([]byte, error) { return s.sum(message), nil }

func (s *hmacSigner) Verify(message, signature []byte) bool {
	return hmac.Equal(s.sum(message), signature)
}

// NewEd25519Signer signs permits that the public key alone can check.
func NewEd25519Signer(key ed25519.PrivateKey) (Signer, error) {
	if len(key) != ed25519.PrivateKeySize {
		return nil, errors.New("an Ed25519 private key must be 64 bytes")
	}
	return ed25519Signer{key.Public().(ed25519.PublicKey), bytes.Clone(key)}, nil
}

// NewEd25519Verifier is for an executor that should check permits without the power to mint them.
func NewEd25519Verifier(key ed25519.PublicKey) (Signer, error) {
	if len(key) != ed25519.PublicKeySize {
		return nil, errors.New("an Ed25519 public key must be 32 bytes")
	}
	return ed25519Signer{public: bytes.Clone(key)}, nil
}

type ed25519Signer struct {
	public  ed25519.PublicKey
	private ed25519.PrivateKey
}

func (s ed25519Signer) Sign(message []byte) ([]byte, error) {
	if s.private == nil {
		return nil, ErrCannotMint
	}
	return ed25519.Sign(s.private, message), nil
}

func (s ed25519Signer) Verify(message, signature []byte) bool {
	return ed25519.Verify(s.public, message, signature)
}
