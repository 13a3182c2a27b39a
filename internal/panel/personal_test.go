package panel_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/store"
)

func TestEachMemberExportsOnlyTheirOwn(t *testing.T) {
	s := newStage(t)
	s.says("Ada", "ada's words", time.Now())
	s.says("Ben", "ben's words", time.Now())
	for who, other := range map[string]string{"Ada": "ben", "Ben": "ada"} {
		export := s.plain(who, "GET /v1/me/export?name="+other, nil, strings.ToLower(who)+"'s words", `"rp_id":"localhost"`)
		if strings.Contains(strings.ToLower(export), `"`+other) {
			t.Errorf("%s got %s", who, export)
		}
	}
	s.refused(http.StatusUnauthorized, "Ben's phone", "GET /v1/me/export", nil)
}

func TestAnIncidentShowsAnOwnerOnlyTheirOwnWordsAndTheGuests(t *testing.T) {
	s := newStage(t)
	must(s.store.WriteIncident(t.Context(), store.Incident{Time: time.Now(), Room: "hall", Refusals: []store.Refusal{
		{Member: "Ada", Asked: "own words"}, {Asked: "a guest's words"}, {Member: "Ben", Asked: "another's words"},
	}}))
	if shown := s.plain("Ada", "GET /v1/incidents", nil, "own words", "a guest's words"); strings.Contains(shown, "another's") {
		t.Error(shown)
	}
}
