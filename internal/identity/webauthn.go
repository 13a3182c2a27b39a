package identity

import (
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"net/netip"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/protocol/webauthncose"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

var onlyP256 = []protocol.CredentialParameter{{Type: protocol.PublicKeyCredentialType, Algorithm: webauthncose.AlgES256}}

// A ceremony carries the options for navigator.credentials.
type ceremony struct {
	Options any `json:"options"`
}

// requestOptions ask one of the keys to sign a message. With no keys, the browser offers all that it has for the name.
func requestOptions(message []byte, origin string, keys []approval.Key) protocol.PublicKeyCredentialRequestOptions {
	options := protocol.PublicKeyCredentialRequestOptions{
		Challenge: approval.Challenge(message), RelyingPartyID: hostOf(origin),
		UserVerification: protocol.VerificationRequired, Timeout: int(challengeLife.Milliseconds()),
	}
	for _, key := range keys {
		options.AllowedCredentials = append(options.AllowedCredentials,
			protocol.CredentialDescriptor{Type: protocol.PublicKeyCredentialType, CredentialID: key.Passkey.CredentialID})
	}
	return options
}

type assertion struct {
	approval.Signature
	key       *approval.Key
	challenge string
}

// parseAssertion checks nothing but that the key is enrolled.
func (r roll) parseAssertion(credential []byte) (assertion, error) {
	parsed, err := protocol.ParseCredentialRequestResponseBytes(credential)
	if err != nil {
		return assertion{}, errNotCredential
	}
	key, raw := r.credential(parsed.RawID), parsed.Raw.AssertionResponse
	if key == nil {
		return assertion{}, errUnknownKey
	}
	signature := approval.Signature{KeyID: key.ID, DER: raw.Signature, AuthenticatorData: raw.AuthenticatorData, ClientData: raw.ClientDataJSON}
	return assertion{signature, key, parsed.Response.CollectedClientData.Challenge}, nil
}

// creationOptions ask for a new passkey, on the strength of a link's or pairing's token.
func (s *Service) creationOptions(origin, token, member string) (any, error) {
	if _, err := netip.ParseAddr(hostOf(origin)); err == nil {
		return nil, errNotName
	}
	message := s.challenges.issue(s.now(), subject{purpose: purposeEnrol, who: hashOf(token)}, member)
	return protocol.PublicKeyCredentialCreationOptions{
		RelyingParty: protocol.RelyingPartyEntity{ID: hostOf(origin), CredentialEntity: protocol.CredentialEntity{Name: "Sotto"}},
		// A keychain keeps one passkey for each user id, and would overwrite the one that it syncs from the laptop.
		User:      protocol.UserEntity{ID: protocol.URLEncodedBase64(rand.Text()), DisplayName: member, CredentialEntity: protocol.CredentialEntity{Name: member}},
		Challenge: approval.Challenge(message), Parameters: onlyP256, Timeout: int(challengeLife.Milliseconds()),
		Attestation: protocol.PreferNoAttestation,
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, RequireResidentKey: new(true), UserVerification: protocol.VerificationRequired,
		},
	}, nil
}

// A newPasskey has passed its ceremony, and is not yet enrolled.
type newPasskey struct {
	approval.Passkey
	member string
	public *ecdsa.PublicKey
}

func (s *Service) checkCreation(r roll, origin, token string, credential []byte) (newPasskey, error) {
	parsed, err := protocol.ParseCredentialCreationResponseBytes(credential)
	if err != nil {
		return newPasskey{}, errNotCredential
	}
	client, data := parsed.Response.CollectedClientData, parsed.Response.AttestationObject.AuthData
	asked, err := s.challenges.find(s.now(), client.Challenge, subject{purpose: purposeEnrol, who: hashOf(token)})
	switch {
	case err != nil:
		return newPasskey{}, err
	case !data.Flags.HasUserVerified():
		return newPasskey{}, approval.ErrUnverified
	case data.Flags.HasBackupEligible() && s.state.Load().HardwareOnly:
		return newPasskey{}, errSynced
	}
	const crossOrigin, verified, present = false, true, true
	if _, err := parsed.Verify(client.Challenge, hostOf(origin), []string{origin}, nil, nil, protocol.TopOriginExplicitVerificationMode,
		crossOrigin, verified, present, nil, onlyP256, protocol.AttestationPolicy{}, protocol.SignaturePolicy{}); err != nil {
		return newPasskey{}, forbid("bad_passkey", "the new passkey is not a P-256 key made for this address")
	}
	cose, _ := webauthncose.ParsePublicKey(data.AttData.CredentialPublicKey)
	point, _ := cose.(webauthncose.EC2PublicKeyData)
	public, err := point.ToECDSA()
	if err != nil || approval.KeyID(public) == "" {
		return newPasskey{}, errNotCredential
	}
	if r.credential(parsed.RawID) != nil || r.key(approval.KeyID(public)) != nil {
		return newPasskey{}, errEnrolled
	}
	return newPasskey{approval.Passkey{
		CredentialID: parsed.RawID, RPID: hostOf(origin), Origins: []string{origin}, Synced: data.Flags.HasBackupEligible(), Created: s.now(),
	}, asked.member, public}, asked.spend()
}

// enrol needs s.keying.
func (s *Service) enrol(ctx context.Context, key newPasskey, name string) (keyID string, err error) {
	if err := s.record(ctx, store.Entry{Kind: store.KindEnrolled, Member: key.member, Targets: []string{"passkey"}}); err != nil {
		return "", err
	}
	key.Name = name
	return s.house.Guard().RegisterPasskey(context.WithoutCancel(ctx), key.member, key.public, key.Passkey)
}

// optionsFor asks the caller's passkeys to sign a message. It is nil if they have none at this address.
func (r roll) optionsFor(c server.Caller, message []byte) any {
	if keys := r.passkeys(c.Member, c.Origin); len(keys) > 0 {
		return requestOptions(message, c.Origin, keys)
	}
	return nil
}
