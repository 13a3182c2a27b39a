package identity_test

import (
	"maps"
	"testing"
)

func TestAPhoneThatLostItsPageKeyIsPairedAgainByItsOwnPasskey(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	phone := ada.pair(object{"kind": "phone"})
	id := phone.session()["browser"].(object)["id"].(string)
	copyOf := func(key *authenticator) *browser {
		b := s.browser(s.local())
		b.key, b.cookies = key, maps.Clone(phone.cookies)
		return b
	}
	otherKey, synced, homeScreen := copyOf(ada.key), copyOf(phone.key), copyOf(phone.key)
	clear(synced.cookies)
	for _, b := range []*browser{otherKey, synced} {
		b.signIn().ok()
		want(t, "unpaired", b.session()["browser"] == nil, true)
	}

	homeScreen.send("GET /v1/me/inbox", nil).refused("unpaired")
	homeScreen.signIn().ok()
	s.start()
	want(t, "the pairing", homeScreen.session()["browser"].(object)["id"], id)
	phone.send("GET /v1/me/inbox", nil).refused("unpaired")
}

func TestCookiesAloneProveNothing(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	offer := object{"token": tokenOf(ada.send("POST /v1/pairings", object{"kind": "phone"}).ok()["url"])}
	claimant := s.browser(s.local())
	claimant.send("POST /v1/pairings/claim", offer).ok()
	victims := []*browser{ada, ada.pair(object{"kind": "phone"}), ada.pair(object{"kind": "wall"})}
	for _, key := range []string{"", newPageKey()} {
		replay := func(of *browser) *browser { return &browser{s, of.origin, nil, maps.Clone(of.cookies), key} }
		replay(claimant).send("POST /v1/pairings/finish", offer).refused("pairing_claimed")
		for _, victim := range victims {
			if got, stranger := replay(victim).session(), s.browser(s.local()).session(); !maps.Equal(got, stranger) {
				t.Errorf("the cookies got %v", got)
			}
			for _, what := range []string{agents, "GET /stream", "GET /v1/me/inbox", "POST /v1/me/type", "GET /v1/held"} {
				replay(victim).send(what, nil).refused("unpaired")
			}
			replay(victim).send("POST /v1/signout", nil).ok()
		}
	}
	want(t, "signed in", ada.session()["signed_in"], true)
	claimant.send("POST /v1/pairings/finish", offer).ok()
}

func TestAWallThatNobodyJudgesIsShownNothingPrivate(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	s.ask("Ada")
	want(t, "the requests", len(ada.send("GET /v1/me/waiting", nil).list()), 1)
	ada.signed("POST /v1/browsers/this", object{}).ok()
	want(t, "the requests on a Wall", len(ada.send("GET /v1/me/waiting", nil).list()), 0)
	ada.send("GET /v1/me/inbox", nil).refused("overlooked")
	ada.send("GET /v1/held", nil).refused("overlooked")
}
