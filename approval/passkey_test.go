package approval_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"
	"testing"

	"github.com/sotto/sotto/approval"
)

type assertion struct {
	kind, origin, site string
	message            []byte
	flags              byte
	framed             bool
}

func (b *bench) assert(a assertion) approval.Signature {
	client := must(json.Marshal(map[string]any{
		"type": a.kind, "origin": a.origin, "crossOrigin": a.framed, "challenge": base64.RawURLEncoding.EncodeToString(approval.Challenge(a.message)),
	}))
	site, clientHash := sha256.Sum256([]byte(a.site)), sha256.Sum256(client)
	data := append(site[:], a.flags, 0, 0, 0, 0)
	s := must(approval.Sign(b.phone, slices.Concat(data, clientHash[:])))
	s.AuthenticatorData, s.ClientData = data, client
	return s
}

func TestTapChecksAPasskeysAssertion(t *testing.T) {
	b := newBench(t, approval.Config{})
	passkey := approval.Passkey{RPID: "home.example", Origins: []string{"https://home.example"}}
	b.wantErr(errOf(b.RegisterPasskey(ctx, "ben", &b.phone.PublicKey, passkey)), approval.ErrWrongKey)
	must(b.RegisterPasskey(ctx, "ada", &b.phone.PublicKey, passkey))
	must(b.RegisterKey(ctx, "ada", &b.phone.PublicKey)) // which must not make it a plain key again
	r, twin := b.start(unrated), b.start(unrated)
	good := assertion{kind: "webauthn.get", origin: "https://home.example", site: "home.example", message: r.Message(), flags: 0x05}
	for _, c := range []struct {
		spoil func(*assertion)
		want  error
	}{
		{func(a *assertion) { a.message = twin.Message() }, approval.ErrOtherMessage},
		{func(a *assertion) { a.kind = "webauthn.create" }, approval.ErrOtherMessage},
		{func(a *assertion) { a.origin += ":8443" }, approval.ErrOtherOrigin},
		{func(a *assertion) { a.site = "example" }, approval.ErrOtherOrigin},
		{func(a *assertion) { a.framed = true }, approval.ErrOtherOrigin},
		{func(a *assertion) { a.flags = 0x01 }, approval.ErrUnverified},
		{func(a *assertion) { a.flags = 0x04 }, approval.ErrUnverified},
	} {
		_, err := b.Tap(ctx, noon, r.ID, b.assert(with(good, c.spoil)))
		b.wantErr(err, c.want)
		b.wantErr(err, approval.ErrBadSignature)
	}
	forged := b.assert(with(good, func(a *assertion) { a.flags = 0x01 }))
	forged.AuthenticatorData[sha256.Size] = 0x05
	b.wantErr(errOf(b.Tap(ctx, noon, r.ID, forged)), approval.ErrBadSignature)
	b.wantErr(errOf(b.tap(r, b.phone)), approval.ErrBadSignature)

	signature := b.assert(good)
	b.wantErr(b.verify(must(b.Tap(ctx, noon, r.ID, signature))), nil)
	b.wantErr(errOf(b.Tap(ctx, noon, r.ID, signature)), approval.ErrSettled)
}
