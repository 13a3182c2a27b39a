package enrol

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/x509"
	"encoding/pem"
	"testing"

	"github.com/sotto/sotto/approval"
)

func FuzzKeyFile(f *testing.F) {
	key, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), bytes.Repeat([]byte{7}, 32))
	if err != nil {
		f.Fatal(err)
	}
	private, _ := x509.MarshalECPrivateKey(key)
	public, _ := x509.MarshalPKIXPublicKey(&key.PublicKey)
	f.Add(private)
	f.Add(public)
	f.Add(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public}))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, parse := range []func([]byte) (*keyPair, error){parsePEM, parseDER} {
			if pair, err := parse(file); err == nil && (approval.KeyID(pair.public) == "" || pair.private != nil && !pair.private.PublicKey.Equal(pair.public)) {
				t.Errorf("%q passes as a key", file)
			}
		}
		if public, err := approval.ParsePublicKey(file); err == nil && public.Curve != elliptic.P256() {
			t.Errorf("%q passes as P-256", file)
		}
	})
}
