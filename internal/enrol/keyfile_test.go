package enrol

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func TestKeyFiles(t *testing.T) {
	armour := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	publicPEM := func(key any) string { return armour("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(key))) }
	key := newKey()
	public, private := publicPEM(key.Public()), armour("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"pem":         {public, nil},
		"der":         {string(must(x509.MarshalPKIXPublicKey(key.Public()))), nil},
		"private":     {private, nil},
		"private der": {string(must(x509.MarshalECPrivateKey(key))), nil},
		"openssl":     {armour("EC PARAMETERS", []byte{6}) + armour("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(key))), nil},
		"both halves": {private + public, nil},
		"windows":     {"\ufeff" + strings.ReplaceAll(public, "\n", "\r\n"), nil},
		"utf-16":      {must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(public)), nil},
		"empty":       {"", ErrNotKey},
		"truncated":   {public[:100], ErrNotKey},
		"two":         {public + publicPEM(newKey().Public()), ErrTwoKeys},
		"locked":      {armour("ENCRYPTED PRIVATE KEY", []byte{1}), ErrEncryptedKey},
		"p-384":       {publicPEM(must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader)).Public()), ErrNotP256},
		"ed25519":     {publicPEM(ed25519.NewKeyFromSeed(make([]byte, 32)).Public()), ErrNotP256},
	} {
		path := filepath.Join(t.TempDir(), "key")
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadKey(path); !errors.Is(err, c.want) || err == nil && !got.Equal(key.Public()) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if c.want != nil {
			continue
		}
		signs := strings.Contains(c.text, "PRIVATE") || name == "private der"
		if got, err := ReadPrivateKey(path); signs && (err != nil || !got.Equal(key)) || !signs && !errors.Is(err, ErrOnlyPublic) {
			t.Errorf("%s, for signing: %v", name, err)
		}
	}
}
