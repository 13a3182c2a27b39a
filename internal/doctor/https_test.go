package doctor

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/https"
)

func wantFinding(t *testing.T, state State, words string, examine func(examination)) {
	t.Helper()
	var got Finding
	examine(examination{report: func(f Finding) { got = f }})
	if got.State != state || !strings.Contains(got.Detail, words) {
		t.Errorf("%+v, want %s and %q", got, state, words)
	}
}

func TestACertificateIsJudgedByItsDates(t *testing.T) {
	end := time.Date(2031, 6, 1, 0, 0, 0, 0, time.UTC)
	template := &x509.Certificate{NotBefore: end.AddDate(-1, 0, 0), NotAfter: end}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	encode := func(kind string) func([]byte, error) string {
		return func(der []byte, err error) string {
			if err != nil {
				t.Fatal(err)
			}
			return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
		}
	}
	kept := https.Kept{Choice: https.Choice{
		Mode: https.Own, Host: "sotto.example", Port: 443,
		Certificate: encode("CERTIFICATE")(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)),
		Key:         encode("PRIVATE KEY")(x509.MarshalPKCS8PrivateKey(key)),
	}}
	at := func(days int) func(examination) {
		return func(e examination) { e.certificate(kept, end.AddDate(0, 0, days)) }
	}
	wantFinding(t, Off, "not valid until", at(-400))
	wantFinding(t, OK, "https://sotto.example, with your certificate until 2031-06-01", at(-100))
	wantFinding(t, Off, "expires on 2031-06-01", at(-10))
	wantFinding(t, Off, "expired on 2031-06-01", at(1))
}

func TestTailscaleIsToldWhatToRun(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	behind := func(listen string) func(examination) {
		return func(e examination) { e.tailscale(https.Choice{}, listen) }
	}
	wantFinding(t, Off, "`tailscale serve --bg http://127.0.0.1:8765`", behind("127.0.0.1:8765"))
	wantFinding(t, Off, "set `listen`", behind(config.NoListener))
}

func TestANameMustLeadToThisMachineOnTheNetwork(t *testing.T) {
	loopback, here, other := net.ParseIP("127.0.0.1"), net.ParseIP("192.0.2.1"), net.ParseIP("192.0.2.2")
	leadingTo := func(found ...net.IP) func(examination) {
		return func(e examination) {
			state, detail := judgeName("sotto.example", found, []net.Addr{&net.IPNet{IP: loopback}, &net.IPNet{IP: here}})
			e.found("name", state, detail)
		}
	}
	wantFinding(t, OK, "at 192.0.2.1", leadingTo(loopback, here))
	wantFinding(t, Off, "leads to 127.0.0.1", leadingTo(loopback))
	wantFinding(t, Off, "leads to 192.0.2.2", leadingTo(other))
	wantFinding(t, Off, "is unknown", leadingTo())
}
