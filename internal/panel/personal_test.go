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

func TestAWallShowsOnlyWhatItsRoomMaySee(t *testing.T) {
	s := newStage(t)
	const occupied, unknown = "Ada in the hall", "Ada in the kitchen"
	check(s.store.AddVisitor(t.Context(), time.Now(), "hall", []byte("a picture")))
	must(s.store.Append(t.Context(), store.Entry{Time: time.Now(), Kind: store.KindVisitor}))
	must(s.store.WriteIncident(t.Context(), store.Incident{Time: time.Now(), Refusals: []store.Refusal{{Member: "Ada", Asked: "own words"}}}))
	for _, path := range []string{"ledger", "ledger/1/why", "visitors", "visitors/1/picture", "incidents", "policy", "clients"} {
		s.refused(http.StatusForbidden, occupied, "GET /v1/"+path, nil, "overlooked")
		if shown := s.plain(unknown, "GET /v1/"+path, nil); strings.Contains(shown, "own words") {
			t.Error(shown)
		}
	}
	s.refused(http.StatusForbidden, occupied, "POST /v1/clients", object{"name": "tv", "scopes": []string{"check"}}, "overlooked")
	for _, path := range []string{"transcripts", "me/export"} {
		s.refused(http.StatusForbidden, unknown, "GET /v1/"+path, nil, "overlooked")
	}
	s.plain(unknown, "GET /v1/me/showable", nil, `"personal":true`, `"secret":false`)
}
