package https

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"
)

const (
	day           = 24 * time.Hour
	authorityLife = 3650 * day
	leafLife      = 90 * day
	clockSkew     = time.Hour

	// RenewalTime is how long before its end a certificate should be replaced.
	RenewalTime = 21 * day
)

// A pair is a certificate, with any that it rests on, and its key. Both are PEM.
type pair struct{ Certificate, Key string }

// parse takes the files as editors save them.
func (p pair) parse() (tls.Certificate, error) {
	clean := func(text string) []byte { return []byte(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")) + "\n") }
	if strings.Contains(p.Key, "ENCRYPTED") {
		return tls.Certificate{}, errors.New("the key has a passphrase: save it without one, and Sotto keeps it encrypted")
	}
	parsed, err := tls.X509KeyPair(clean(p.Certificate), clean(p.Key))
	if err != nil {
		return parsed, fmt.Errorf("this is not a PEM certificate and its key: %s", strings.TrimPrefix(err.Error(), "tls: "))
	}
	return parsed, nil
}

// newAuthority makes an authority that can vouch for the host and names under it, and for nothing else.
// A phone that trusts it is then no more exposed on other sites, even if the key is stolen.
func newAuthority(host string, now time.Time) (pair, error) {
	everyAddress := []*net.IPNet{
		{IP: net.IPv4zero.To4(), Mask: net.CIDRMask(0, 32)},
		{IP: net.IPv6zero, Mask: net.CIDRMask(0, 128)},
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: fmt.Sprintf("%.64s", "Sotto at "+host), Organization: []string{"Sotto"}},
		NotBefore: now.Add(-clockSkew), NotAfter: now.Add(authorityLife),
		IsCA: true, BasicConstraintsValid: true, MaxPathLenZero: true,
		KeyUsage: x509.KeyUsageCertSign, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		PermittedDNSDomainsCritical: true, PermittedDNSDomains: []string{host}, ExcludedIPRanges: everyAddress,
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return pair{}, err
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return pair{}, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return pair{encodePEM("CERTIFICATE", certificate), encodePEM("PRIVATE KEY", private)}, err
}

func encodePEM(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

// issue makes a server's certificate. Its key is never written down.
func issue(authority tls.Certificate, host string, now time.Time) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject: pkix.Name{Organization: []string{"Sotto"}}, DNSNames: []string{host},
		NotBefore: now.Add(-clockSkew), NotAfter: now.Add(leafLife),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}, authority.Leaf, key.Public(), authority.PrivateKey.(crypto.Signer))
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}

func checkDates(c *x509.Certificate, now time.Time) error {
	switch {
	case now.Before(c.NotBefore):
		return fmt.Errorf("the certificate is not valid until %s", c.NotBefore.Format(time.DateOnly))
	case now.After(c.NotAfter):
		return fmt.Errorf("the certificate expired on %s", c.NotAfter.Format(time.DateOnly))
	}
	return nil
}
