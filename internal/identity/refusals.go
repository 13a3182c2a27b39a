package identity

import (
	"net/http"

	"github.com/sotto/sotto/internal/server"
)

func forbid(code, detail string) error { return server.Refuse(http.StatusForbidden, code, detail) }
func invalid(detail string) error {
	return server.Refuse(http.StatusUnprocessableEntity, "bad_request", detail)
}
func conflict(code, detail string) error { return server.Refuse(http.StatusConflict, code, detail) }
func gone(code, detail string) error     { return server.Refuse(http.StatusGone, code, detail) }

var (
	errNotCredential = invalid("that is not a passkey's answer")
	errNotName       = invalid("a passkey needs a host name: open Sotto at localhost or at its HTTPS name, not at an IP address")
	errNoPasskey     = conflict("no_passkey", "you have no passkey for this address")
	errUnknownKey    = forbid("unknown_key", "this passkey is revoked, or was never enrolled here")
	errOthersKey     = forbid("wrong_key", "this passkey is someone else's")
	errReplayed      = forbid("replayed", "this signature has been used already")
	errStale         = forbid("expired", "this signature is too old, or from before a restart: try again")
	errSynced        = forbid("synced_key", "this household admits only keys that cannot leave their device, such as a security key")
	errEnrolled      = conflict("enrolled", "this passkey is enrolled already")
	errNotYours      = forbid("not_yours", "that is someone else's")
	errNotFound      = server.Refuse(http.StatusNotFound, "not_found", "that is not there any more")

	errLinkUnknown = gone("link_unknown", "this link is incomplete, or a newer one has replaced it")
	errLinkUsed    = gone("link_used", "this link has been used already")
	errLinkExpired = gone("link_expired", "this link has expired")

	errPairingOver    = gone("pairing_over", "this pairing has ended: start a new one")
	errPairingClaimed = forbid("pairing_claimed", "another browser has opened this pairing: start a new one")
	errUnclaimed      = conflict("unclaimed", "no browser has opened this pairing yet")
	errWrongCode      = forbid("wrong_code", "that is not the code on the other screen")
)
