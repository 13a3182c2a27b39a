package enrol

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxKeyFileBytes = 64 << 10

// Why a key file is refused.
var (
	ErrNotKey       = errors.New("not a key in PEM or DER, or a truncated one")
	ErrNotP256      = errors.New("the key is not P-256: make one with `openssl ecparam -name prime256v1 -genkey`")
	ErrEncryptedKey = errors.New("the key is locked by a passphrase; to enrol it, give its public half, from `openssl pkey -pubout`")
	ErrOnlyPublic   = errors.New("the file holds only a public key, and signing needs the private one")
	ErrTwoKeys      = errors.New("the file holds more than one key")
)

// A keyPair is what a key file holds. The private half may be nil.
type keyPair struct {
	public  *ecdsa.PublicKey
	private *ecdsa.PrivateKey
}

// ReadKey reads a P-256 key in PEM or DER. Of a private key it returns only the public half.
func ReadKey(path string) (*ecdsa.PublicKey, error) {
	pair, err := readKeyPair(path)
	if err != nil {
		return nil, naming(path, err)
	}
	return pair.public, nil
}

// ReadPrivateKey reads a P-256 private key in PEM or DER, for a device that signs.
func ReadPrivateKey(path string) (*ecdsa.PrivateKey, error) {
	pair, err := readKeyPair(path)
	if err == nil && pair.private == nil {
		err = ErrOnlyPublic
	}
	if err != nil {
		return nil, naming(path, err)
	}
	return pair.private, nil
}

func readKeyPair(path string) (*keyPair, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxKeyFileBytes), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(data, []byte("-----BEGIN")) {
		return parseDER(data)
	}
	return parsePEM(data)
}

func parsePEM(text []byte) (found *keyPair, err error) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		switch {
		case block.Type == "EC PARAMETERS":
			continue
		case block.Type == "ENCRYPTED PRIVATE KEY" || block.Headers["DEK-Info"] != "":
			return nil, ErrEncryptedKey
		case strings.HasPrefix(block.Type, "RSA "):
			return nil, ErrNotP256
		}
		key, err := parseDER(block.Bytes)
		if err != nil {
			return nil, err
		} else if found != nil && !found.public.Equal(key.public) {
			return nil, ErrTwoKeys
		}
		if found == nil || key.private != nil {
			found = key
		}
	}
	if found == nil {
		return nil, ErrNotKey
	}
	return found, nil
}

func parseDER(der []byte) (*keyPair, error) {
	key, err := x509.ParsePKIXPublicKey(der)
	if err != nil {
		key, err = x509.ParsePKCS8PrivateKey(der)
	}
	if err != nil {
		key, err = x509.ParseECPrivateKey(der)
	}
	if err != nil {
		return nil, ErrNotKey
	}
	private, isPrivate := key.(*ecdsa.PrivateKey)
	if isPrivate {
		key = new(private.PublicKey) // a copy, which does not keep the private half alive
	}
	if public, ok := key.(*ecdsa.PublicKey); ok && public.Curve == elliptic.P256() {
		return &keyPair{public, private}, nil
	}
	return nil, ErrNotP256
}
