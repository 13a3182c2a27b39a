package approval_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
)

func TestRefusalsComeInOrderAndBurnNothing(t *testing.T) {
	b := newBench(t, approval.Config{})
	r, late := b.start(lightsOn), noon.Add(time.Minute)
	b.wantErr(newBench(t, approval.Config{}).Verify(ctx, late, r.Permit, unlock), approval.ErrBadSignature)
	b.wantErr(b.Verify(ctx, late, r.Permit, unlock), approval.ErrActionChanged)
	b.wantErr(b.Verify(ctx, late, r.Permit, lightsOn), approval.ErrExpired)
	b.wantErr(b.Verify(ctx, late.Add(-1), r.Permit, lightsOn), nil)
	b.wantErr(b.Verify(ctx, late, r.Permit, lightsOn), approval.ErrExpired)
	b.wantErr(b.Verify(ctx, noon, r.Permit, lightsOn), approval.ErrReplayed)
}

func TestAnExecutorVerifiesButCannotMint(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	store, verifier := approval.NewMemoryStore(), must(approval.NewEd25519Verifier(public))
	b := newBench(t, approval.Config{Store: store, Signer: must(approval.NewEd25519Signer(private))})
	executor := newBench(t, approval.Config{Store: store, Signer: verifier})
	r := b.start(lightsOn)
	if must(approval.CheckPermit(verifier, noon, r.Permit, lightsOn)) != r.ID {
		t.Error("the permit names another request")
	}
	b.wantErr(executor.verify(r), nil)
	b.wantErr(b.verify(r), approval.ErrReplayed)
	b.wantErr(errOf(executor.Start(ctx, noon, asking(lightsOn))), approval.ErrCannotMint)
	b.wantErr(newBench(t, approval.Config{Signer: verifier}).verify(r), approval.ErrNotFound)
}

func TestSpendingRechecksPolicyAndKey(t *testing.T) {
	b := newBench(t, approval.Config{})
	light, tapped, revoked := b.start(lightsOn), must(b.tap(b.start(unlock), b.phone)), must(b.tap(b.start(unlock), b.phone))
	b.SetPolicy(must(approval.ParsePolicy([]byte("rules: []"))))
	b.wantErr(b.verify(light), approval.ErrPolicyChanged)
	b.wantErr(b.verify(tapped), nil)
	b.wantErr(b.RevokeKey(ctx, revoked.KeyID), nil)
	b.wantErr(b.verify(revoked), approval.ErrKeyRevoked)
}

func TestOnlyTheApproversSignatureForThisRequestCounts(t *testing.T) {
	b, ben := newBench(t, approval.Config{}), newKey()
	must(b.RegisterKey(ctx, "ben", &ben.PublicKey))
	b.wantErr(errOf(b.RegisterKey(ctx, "ada", &ben.PublicKey)), approval.ErrWrongKey)
	r, twin := b.start(unrated), b.start(unrated)
	b.wantErr(errOf(b.tap(r, ben)), approval.ErrWrongKey)
	b.wantErr(errOf(b.tap(r, newKey())), approval.ErrUnknownKey)
	for _, message := range [][]byte{twin.Message(), approval.SignedMessage("sign-in", r.ID, r.Hash, r.Nonce, r.Expires)} {
		signature := must(approval.Sign(b.phone, message))
		b.wantErr(errOf(b.Tap(ctx, noon, r.ID, signature)), approval.ErrBadSignature)
		b.wantErr(errOf(b.VerifySignature(ctx, r.Message(), signature)), approval.ErrBadSignature)
		if must(b.VerifySignature(ctx, message, signature)) != "ada" {
			t.Error("the signature is not Ada's")
		}
	}
	b.wantErr(b.verify(must(b.tap(r, b.phone))), nil)
}

func TestATapHoldsAfterTheDeadlineMoved(t *testing.T) {
	b := newBench(t, approval.Config{})
	shown, stale := b.start(unlock), b.start(unlock)
	must(b.StepUp(ctx, noon, shown.ID, "host"))
	must(b.StepUp(ctx, noon, stale.ID, "host"))
	b.wantErr(errOf(b.tap(shown, b.phone)), nil)
	b.now = stale.Expires
	b.wantErr(errOf(b.tap(stale, b.phone)), approval.ErrBadSignature)
}

func TestSignedMessageIsFixed(t *testing.T) {
	got := string(approval.SignedMessage("approve", "id", approval.Hash{}, "n", time.UnixMilli(1500)))
	if got != "7:sotto/1,7:approve,2:id,64:"+strings.Repeat("0", 64)+",1:n,4:1500," {
		t.Error(got)
	}
}

func publicPEM(key *ecdsa.PrivateKey) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: must(x509.MarshalPKIXPublicKey(&key.PublicKey))}))
}

func TestParsePublicKey(t *testing.T) {
	key := newKey()
	for _, file := range asSaved(publicPEM(key)) {
		if !must(approval.ParsePublicKey(file)).Equal(&key.PublicKey) {
			t.Error("another key was read")
		}
	}
	for _, file := range []string{"", publicPEM(key)[:90], publicPEM(must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader)))} {
		if _, err := approval.ParsePublicKey([]byte(file)); err == nil {
			t.Errorf("%q was read", file)
		}
	}
	if approval.KeyID(nil)+approval.KeyID(&ecdsa.PublicKey{Curve: elliptic.P256()}) != "" {
		t.Error("an empty key has an id")
	}
}

func FuzzPermit(f *testing.F) {
	signer := must(approval.NewHMACSigner(make([]byte, 32)))
	permit := newBench(f, approval.Config{Signer: signer}).start(lightsOn).Permit
	for at := range len(permit) + 1 {
		f.Add(uint(at), uint(at%2), "\nA."[at%3:][:1])
	}
	f.Fuzz(func(t *testing.T, at, drop uint, insert string) {
		at = min(at, uint(len(permit)))
		changed := permit[:at] + insert + permit[at+min(drop, uint(len(permit))-at):]
		if _, err := approval.CheckPermit(signer, noon, changed, lightsOn); (err == nil) != (changed == permit) {
			t.Errorf("%q gave %v", changed, err)
		}
	})
}
