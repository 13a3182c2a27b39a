package identity_test

import (
	"testing"
	"time"
)

const agents = "GET /v1/agents/whose"

func TestAgentsStayInSightWhenASessionLapses(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	s.wait(9 * time.Hour)
	want(t, "signed in", ada.session()["signed_in"], false)
	want(t, "the session's agents", ada.session()["agents_of"], "Ada")
	want(t, "the caller", ada.send(agents, nil).ok()["Member"], "Ada")
	for _, other := range []string{"GET /v1/me/inbox", "GET /v1/me/waiting"} {
		ada.send(other, nil).refused("unpaired")
	}
	s.browser(s.local()).send(agents, nil).refused("unpaired")
	s.wait(31 * 24 * time.Hour)
	ada.send(agents, nil).refused("unpaired")
}

func TestWatchingEndsWithSigningOutOrBecomingAWall(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	for name, end := range map[string]func(){
		"signing out": func() { ada.send("POST /v1/signout", nil).ok() },
		"a Wall": func() {
			ada.signed("POST /v1/browsers/this", object{"room": s.Settings().Rooms[0].Name}).ok()
			ada.session()
		},
	} {
		delete(ada.cookies, "sotto-browser")
		ada.signIn().ok()
		kept := s.browser(s.local())
		kept.cookies["sotto-agents"], kept.pageKey = ada.cookies["sotto-agents"], ada.pageKey
		kept.send(agents, nil).ok()
		end()
		want(t, "the agents after "+name, kept.session()["agents_of"], "")
		kept.send(agents, nil).refused("unpaired")
	}
}
