package identity_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const unlock = "POST /v1/me/unlock"

func TestAnotherOriginIsRefused(t *testing.T) {
	s := newStage(t)
	ada, request := s.owner(), s.ask("Ada")
	for _, origin := range []string{"https://elsewhere.example", "http://localhost:1", "null"} {
		ada.send("GET /v1/devices", nil, "Origin", origin).refused("other_origin")
	}
	ada.send("GET /v1/devices", nil, "Origin", "", "Sec-Fetch-Site", "same-site").refused("other_origin")

	// A page on another port may ask for the same passkey, and send on what it gets under any Host.
	elsewhere := s.browser("http://localhost:1")
	elsewhere.key = ada.key
	elsewhere.signIn().refused("other_origin")
	ada.key.origin = elsewhere.origin
	ada.send(allow(request), ada.allowance()).refused("other_origin")
	ada.signed(unlock, object{}).refused("other_origin")
	s.wantState(request, approval.Waiting)
}

func TestAReboundHostNameIsRefused(t *testing.T) {
	s := newStage(t)
	rebound := s.browser(strings.Replace(s.local(), "localhost", "rebound.example", 1))
	rebound.send("POST /v1/setup/check", object{"token": tokenOf(s.link)}).refused("misdirected_request")
	rebound.cookies = s.owner().cookies
	rebound.send("GET /v1/devices", nil, "X-Forwarded-Host", "localhost").refused("misdirected_request")
}

func TestEachBrowserGetsOnlyItsOwnAccess(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	s.addMember("Ben")
	stranger, wall, ben, phone := s.browser(s.local()), ada.pair(object{"kind": "wall"}), ada.invite("Ben"), ada.pair(object{"kind": "phone"})
	for _, what := range []string{"GET /stream", "GET /v1/me/inbox", "GET /v1/devices", "GET /v1/held"} {
		stranger.send(what, nil).refused("unpaired")
	}
	wall.send("GET /v1/me/inbox", nil).refused("signin_needed")
	ben.send("GET /v1/held", nil).refused("not_owner")
	ben.send("POST /v1/pairings", object{"kind": "wall"}).refused("not_owner")
	phone.send("POST /v1/signout", nil).ok()
	phone.send("GET /v1/me/inbox", nil).ok()
	phone.send("GET /v1/held", nil).refused("signin_needed")
}

func TestAReplayedAssertionIsRefused(t *testing.T) {
	s := newStage(t)
	ada, request := s.owner(), s.ask("Ada")
	answer, signature, allowance := ada.signInAnswer(), ada.signature(unlock, object{}), ada.allowance()
	ada.send("POST /v1/signin/finish", answer).ok()
	s.browser(s.local()).send("POST /v1/signin/finish", answer).refused("replayed")
	ada.send(unlock, object{}, server.PasskeyHeader, signature).ok()
	ada.send(unlock, object{}, server.PasskeyHeader, signature).refused("replayed")
	ada.send(allow(request), allowance).ok()
	ada.send(allow(request), allowance).refused("settled")
	s.wantState(request, approval.Approved)
	want(t, "the count of unlocks", s.unlocked.Load(), int32(1))
	want(t, "the count of signed entries", s.recorded(store.KindSigned), 1)

	late := ada.signature(unlock, object{})
	s.wait(6 * time.Minute)
	ada.send(unlock, object{}, server.PasskeyHeader, late).refused("expired")
}

func TestAnAssertionForAnotherActionIsRefused(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	s.ask("Ada")
	allowance, twin := ada.allowance(), s.ask("Ada")
	ada.send(allow(twin), allowance).refused("other_action")
	ada.send(allow(twin), ada.signInAnswer()).refused("other_action")
	s.wantState(twin, approval.Waiting)

	signature := ada.signature("POST /v1/browsers/this", object{"name": "Tablet"})
	ada.send("POST /v1/browsers/this", object{"name": "Another"}, server.PasskeyHeader, signature).refused("other_action")
	ada.send(unlock, object{}, server.PasskeyHeader, signature).refused("other_action")
	ada.send("POST /v1/browsers/this", object{"name": "Tablet"}, server.PasskeyHeader, signature).ok()
}

func TestAnAssertionWithoutUserVerificationIsRefused(t *testing.T) {
	s := newStage(t)
	careless := s.browser(s.local())
	careless.key.flags = present
	careless.enrol(s.link, "Ada").refused("unverified")

	ada, request := s.owner(), s.ask("Ada")
	ada.key.flags = present
	ada.signIn().refused("unverified")
	ada.signed(unlock, object{}).refused("unverified")
	ada.send(allow(request), ada.allowance()).refused("unverified")
	s.wantState(request, approval.Waiting)
}

func TestARevokedKeyEndsAllThatRestsOnIt(t *testing.T) {
	s := newStage(t)
	ada, request := s.owner(), s.ask("Ada")
	lost := ada.pair(object{"kind": "phone"})
	wantEnded, allowance := lost.stream(), lost.allowance()
	link, offer := lost.signed("POST /v1/devices/links", object{}).ok(), lost.send("POST /v1/pairings", object{"kind": "phone"}).ok()

	ada.send("DELETE /v1/devices/keys/"+lost.key.keyID(), nil).ok()
	wantEnded()
	lost.send("GET /v1/me/inbox", nil).refused("unpaired")
	lost.signIn().refused("unknown_key")
	lost.send("POST /v1/setup/check", object{"token": tokenOf(link["url"])}).refused("link_unknown")
	lost.send("POST /v1/pairings/claim", object{"token": tokenOf(offer["url"])}).refused("pairing_over")
	ada.send(allow(request), allowance).refused("unknown_key")
	s.wantState(request, approval.Waiting)
	want(t, "the count of revocations", s.recorded(store.KindRevoked), 1)
}

func TestASetupLinkWorksOnce(t *testing.T) {
	s := newStage(t)
	earlier := object{"token": tokenOf(s.link)}
	s.start()
	token, rival := tokenOf(s.link), s.browser(s.local())
	rival.send("POST /v1/setup/check", earlier).refused("link_unknown")
	options := rival.send("POST /v1/setup/begin", object{"token": token, "name": "Eve"}).ok()["options"]
	s.owner()
	rival.send("POST /v1/setup/finish", object{"token": token, "credential": rival.key.create(rival.origin, options)}).refused("link_used")
	rival.send("POST /v1/setup/address", object{"token": token, "address": "elsewhere.example"}).refused("link_used")
	s.start()
	want(t, "the link after set-up", s.link, "")
	s.browser(s.local()).send("POST /v1/setup/check", object{"token": token}).refused("link_used")
}

func TestOneMemberCannotReadOrApproveForAnother(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	s.addMember("Ben")
	ben, request := ada.invite("Ben"), s.ask("Ada")
	check(s.store.Deliver(t.Context(), s.now(), "Ada", "for Ada"))
	want(t, "Ada's inbox", len(ada.send("GET /v1/me/inbox", nil).list()), 1)
	want(t, "Ben's inbox", len(ben.send("GET /v1/me/inbox", nil).list()), 0)
	want(t, "Ben's waiting", len(ben.send("GET /v1/me/waiting", nil).list()), 0)
	want(t, "the keys that Ben sees", len(ben.send("GET /v1/devices", nil).ok()["keys"].([]any)), 1)
	ben.send("DELETE /v1/devices/keys/"+ada.key.keyID(), nil).refused("not_yours")
	ben.send("POST /v1/devices/links", object{"member": "ada"}).refused("not_yours")
	ben.send("POST /v1/pairings", object{"kind": "phone", "member": "Ada"}).refused("not_yours")

	atAdasDesk := &browser{s, s.local(), ben.key, maps.Clone(ada.cookies), ada.pageKey}
	ben.send(allow(request), atAdasDesk.allowance()).refused("wrong_key")
	atAdasDesk.send(allow(request), atAdasDesk.allowance()).refused("wrong_key")
	atAdasDesk.signed(unlock, object{}).refused("wrong_key")
	s.wantState(request, approval.Waiting)
}

func TestMalformedCredentialsAreRefused(t *testing.T) {
	ada := newStage(t).owner()
	for _, credential := range []any{"text", 1, object{}, []any{}, object{"id": "AA", "rawId": "AA", "type": "public-key", "response": object{}}} {
		ada.send("POST /v1/signin/finish", object{"credential": credential}).refused("bad_request")
	}
	ada.send(unlock, object{}, server.PasskeyHeader, "{").refused("bad_request")
	ada.send("POST /v1/signin/finish", object{"credential": strings.Repeat("a", 64<<10)}).refused("too_large")
}
