package panel_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/store"
)

func (s *stage) says(member, text string, at time.Time) {
	check(s.store.AddTranscript(s.t.Context(), store.Transcript{Time: at, Room: "kitchen", Member: member, Text: text}))
}

func TestAMemberReachesNothingOfAnothers(t *testing.T) {
	s := newStage(t)
	for _, member := range []string{"Ada", "Ben", ""} {
		s.says(member, "words of "+member+".", time.Now())
	}
	before, files := s.state(), [][]byte{{1}}
	for route, body := range map[string]any{
		"POST /v1/members":                 object{"name": "Cy", "role": "owner"},
		"PUT /v1/members/Ada":              object{"shares_personal": true},
		"PUT /v1/members/Nobody":           object{"shares_personal": true},
		"PUT /v1/members/Ben":              object{"role": "owner"},
		"POST /v1/members/Ada/profiles":    object{"voice": files},
		"POST /v1/members/Ben/calibration": object{"own": files, "strangers": files},
		"PUT /v1/members/Ben/calibration":  object{"own": files, "strangers": files},
		"PUT /v1/settings":                 object{"guests": "chat"},
		"POST /v1/rooms":                   object{"name": "den"},
		"PUT /v1/rooms/hall":               object{"comforts": "anyone"},
		"POST /v1/clients":                 object{"name": "app", "scopes": []string{"check"}},
		"PUT /v1/policy":                   object{"text": "", "version": ""},
		"PUT /v1/retention":                object{"days": 1},

		"DELETE /v1/members/Ada": nil, "DELETE /v1/calibration": nil, "DELETE /v1/rooms/hall": nil, "DELETE /v1/clients/app": nil,
		"GET /v1/transcripts?guests=true": nil, "DELETE /v1/transcripts?guests=true": nil,
		"GET /v1/settings": nil, "GET /v1/rooms/hall/picture": nil, "GET /v1/clients": nil, "GET /v1/policy": nil,
		"GET /v1/visitors": nil, "GET /v1/visitors/1/picture": nil, "GET /v1/incidents": nil, "GET /v1/incidents/x/picture": nil,
		"GET /v1/ledger": nil, "GET /v1/ledger/1/why": nil, "GET /v1/ledger/chain": nil,
	} {
		s.refused(http.StatusForbidden, "Ben", route, body, "not_owner")
		for _, browser := range []string{"Ada's phone", "a Wall", ""} {
			s.refused(http.StatusUnauthorized, browser, route, body)
		}
	}
	if s.state() != before {
		t.Error("a refused request changed something")
	}
	if list := s.plain("Ben", "GET /v1/members", nil, "Ben"); strings.Contains(list, "Ada") {
		t.Errorf("Ben sees %s", list)
	}
	for _, reader := range [][3]string{{"Ben", "?member=Ada", "Ben"}, {"Ada", "?member=Ben", "Ada"}, {"Ada", "?guests=true", ""}} {
		if read := s.plain(reader[0], "GET /v1/transcripts"+reader[1], nil, "words of "+reader[2]+"."); strings.Count(read, "words of") != 1 {
			t.Errorf("%s reads %s", reader[0], read)
		}
	}
	s.plain("Ben", "DELETE /v1/transcripts", nil)
	s.plain("Ben", "GET /v1/transcripts", nil, `"items":[]`)
	s.plain("Ada", "GET /v1/transcripts", nil, "words of Ada")
}

func TestLooseningIsSignedAndTighteningIsNot(t *testing.T) {
	s, mask := newStage(t), func(right float64) [][4]float64 { return [][4]float64{{0, 0, right, 0.5}} }
	for _, c := range []struct {
		route          string
		loosen, narrow object
		summary        string
	}{
		{"PUT /v1/members/ben", object{"role": "owner"}, object{"role": "child"}, "Give Ben the role owner"},
		{"PUT /v1/members/Ben", object{"shares_personal": true}, object{"shares_personal": false}, "personal to Ben"},
		{"PUT /v1/settings", object{"guests": "chat"}, object{"guests": "silent"}, "Let guests chat"},
		{"PUT /v1/settings", object{"discreet": false}, object{"discreet": true}, "discreet mode off"},
		{"PUT /v1/rooms/Hall", object{"comforts": " Anyone"}, object{"comforts": "members"}, "In the hall, open the comforts to anyone"},
		{"PUT /v1/rooms/hall", object{"headphones": true}, object{"headphones": false}, "headphones"},
		{"PUT /v1/rooms/hall", object{"camera": "3"}, object{"camera": ""}, "camera 3"},
		{"PUT /v1/rooms/hall", object{"masks": mask(0.5)}, object{"masks": mask(0.4)}, "ignore part"},
		{"PUT /v1/rooms/hall", object{"door_masks": mask(0.5)}, object{"door_masks": []any{}}, "the door camera sees"},
		{"PUT /v1/retention", object{"days": 30}, object{"days": 3}, "30 days"},
	} {
		s.signed("Ada", c.route, c.loosen, c.summary)
		loose := s.state()
		if s.plain("Ada", c.route, c.narrow); s.state() == loose {
			t.Errorf("%v changed nothing", c.narrow)
		}
	}
	s.signed("Ben", "PUT /v1/members/Ben", object{"shares_personal": true}, "personal to Ben")
	s.signed("Ada", "POST /v1/members", object{"name": " Zoë  Li ", "role": "child"}, "Add Zoë Li")
	s.signed("Ada", "POST /v1/rooms", object{"name": "Living Room"}, "Add the room living room")
	if s.plain("Ada", "DELETE /v1/rooms/living%20room", nil); len(s.Settings().Rooms) != 2 {
		t.Errorf("rooms %v", s.Settings().Rooms)
	}
}

func TestAnEditByHandDoesNotRideOnATightening(t *testing.T) {
	s := newStage(t)
	s.write(s.home.ConfigFile, "name: Friday\ndiscreet: true\nrooms: [{name: kitchen}, {name: hall, comforts: anyone, microphone: USB}]\n")
	s.plain("Ada", "PUT /v1/settings", object{"guests": "silent"})
	s.signed("Ada", "PUT /v1/rooms/kitchen", object{"comforts": "members"}, `"In the kitchen, open the comforts to members"`)
	if c := s.Settings(); c.Name != "Friday" || c.Rooms[0].Comforts != "members" || c.Rooms[1].Comforts != "nobody" || c.Rooms[1].Microphone != "USB" {
		t.Errorf("in force: %+v", c)
	}
	s.write(s.home.ConfigFile, "rooms: [{name: den}]\n")
	s.refused(http.StatusConflict, "Ada", "PUT /v1/rooms/hall", object{"headphones": true}, "Devices and keys")
}

func TestBadInputChangesNothing(t *testing.T) {
	s := newStage(t)
	before := s.state()
	for _, c := range []struct {
		status int
		route  string
		body   any
		words  string
	}{
		{409, "POST /v1/members", object{"name": "BEN", "role": "owner"}, "already"},
		{422, "POST /v1/members", object{"name": "<b>", "role": "owner"}, "a name is"},
		{404, "DELETE /v1/members/Cy", nil, "no member"},
		{503, "POST /v1/members/Ben/profiles", object{"voice": [][]byte{{1}}}, "voice model"},
		{422, "POST /v1/members/Ben/profiles", object{}, "give a recording"},
		{422, "POST /v1/rooms", object{"name": "HALL"}, "second room"},
		{422, "POST /v1/rooms", object{"name": " "}, "name"},
		{422, "POST /v1/rooms", object{"name": "a\nlisten: none"}, "letters"},
		{404, "PUT /v1/rooms/den", object{}, "no room"},
		{422, "PUT /v1/rooms/hall", object{"masks": [][4]float64{{0.5, 0, 0.2, 1}}}, "left, top"},
		{422, "PUT /v1/rooms/hall", object{"comforts": "all"}, "use one of"},
		{422, "POST /v1/clients", object{"name": "app", "scopes": []string{}}, "scopes"},
		{422, "POST /v1/clients", object{"name": "app", "scopes": []string{"house"}}, "no scope"},
		{422, "PUT /v1/retention", object{"days": 0}, "days"},
		{404, "GET /v1/ledger/9/why", nil, "no such entry"},
	} {
		s.refused(c.status, "Ada", c.route, c.body, c.words)
	}
	if s.state() != before {
		t.Error("a refused request changed something")
	}
	s.plain("Ada", "DELETE /v1/rooms/hall", nil)
	s.refused(http.StatusConflict, "Ada", "DELETE /v1/rooms/kitchen", nil, "last_room")
}

func TestACamerasPasswordIsNeverShown(t *testing.T) {
	s := newStage(t)
	s.signed("Ada", "PUT /v1/rooms/hall", object{"door_camera": "rtsp://ada:hunter2@camera.invalid/a?key=hunter2"}, "rtsp://camera.invalid")
	if shown := s.plain("Ada", "GET /v1/settings", nil, "camera.invalid"); strings.Contains(shown, "hunter2") {
		t.Error(shown)
	}
	s.signed("Ada", "PUT /v1/rooms/hall", object{"door_camera": ""}, "stop watching the door")
}

func TestForgetting(t *testing.T) {
	s, ctx := newStage(t), t.Context()
	for _, member := range []string{"Ada", "Ben"} {
		s.says(member, "hello", time.Now())
		check(s.store.Deliver(ctx, time.Now(), member, "a reply"))
	}
	s.signed("Ada", "POST /v1/members", object{"name": "Cy", "role": "owner"}, "Cy") // who has no passkey
	s.refused(http.StatusConflict, "Ada", "DELETE /v1/members/Ada", nil, "last_owner")
	s.refused(http.StatusConflict, "Ada", "PUT /v1/members/Ada", object{"role": "member"}, "last_owner")
	s.signed("Ada", "DELETE /v1/members/ben", nil, "Forget Ben")
	kept := func(name string) int {
		return len(must(s.store.Transcripts(ctx, name))) + len(must(s.store.Inbox(ctx, name))) + len(must(s.guard.Keys(ctx, name)))
	}
	if _, found, _ := s.store.Member(ctx, "Ben"); found || kept("Ben") != 0 || kept("Ada") != 3 {
		t.Errorf("Ben found: %v, with %d things; Ada has %d", found, kept("Ben"), kept("Ada"))
	}
}

func TestATokenIsShownOnce(t *testing.T) {
	s := newStage(t)
	secret := decode[struct{ Token string }](s.signed("Ada", "POST /v1/clients", object{"name": "Radio", "scopes": []string{"speech"}}, "speech")).Token
	if list := s.plain("Ada", "GET /v1/clients", nil); strings.TrimSpace(list) != `[{"name":"radio","scopes":["speech"]}]` {
		t.Error(list)
	}
	_, before := s.tokens.Find(secret)
	s.plain("Ada", "DELETE /v1/clients/radio", nil)
	if _, after := s.tokens.Find(secret); !before || after {
		t.Errorf("it worked before: %v, and after: %v", before, after)
	}
}

func TestPolicy(t *testing.T) {
	const strict, broken = "overrides:\n  - {id: never, when: {type: lock.unlock}, tier: deny}\n", "overrides:\n  - id: x\n    tier: sometimes\n"
	s := newStage(t)
	starter := decode[object](s.plain("Ada", "GET /v1/policy", nil))
	ask := func(text any, want string) {
		s.plain("Ada", "POST /v1/policy/explain", object{"text": text, "type": "lock.unlock", "targets": []string{"lock.front_door"}, "role": "owner"}, want)
	}
	ask(starter["text"], `"tier":"voice_challenge"`)
	ask(strict, `"tier":"deny","rule":"never"`)
	s.plain("Ada", "POST /v1/policy/explain", object{
		"text": "", "type": "send_money", "role": "owner", "amount": "50", "spent": "160", "counterparty": "Sam", "known": true,
	}, "daily_total")
	s.plain("Ada", "POST /v1/policy/check", object{"text": broken}, `"line":3`)
	s.refused(http.StatusUnprocessableEntity, "Ada", "PUT /v1/policy", object{"text": broken, "version": starter["version"]}, "line 3")
	s.signed("Ada", "PUT /v1/policy", object{"text": strict, "version": starter["version"]}, "policy")
	if first := s.policy().Rules()[0]; first != "never" {
		t.Errorf("the first rule in force is %s", first)
	}
	s.refused(http.StatusConflict, "Ada", "PUT /v1/policy", object{"text": "", "version": starter["version"]}, "changed")
	s.write(s.home.PolicyFile, "\ufeff# by hand\r\n")
	s.plain("Ada", "GET /v1/policy", nil, `"text":"# by hand\n"`)
}

func TestRetentionCoversWhatIsAlreadyKept(t *testing.T) {
	s, ctx := newStage(t), t.Context()
	daysAgo := func(n int) time.Time { return time.Now().AddDate(0, 0, -n) }
	s.says("Ben", "old", daysAgo(5))
	s.says("Ben", "recent", daysAgo(2))
	check(s.store.AddVisitor(ctx, daysAgo(5), "hall", []byte("picture")))
	s.plain("Ada", "PUT /v1/retention", object{"days": 3})
	if kept := must(s.store.Transcripts(ctx, "Ben")); len(kept) != 1 || kept[0].Text != "recent" || len(must(s.store.VisitorsBefore(ctx, 100, 100))) != 0 {
		t.Errorf("kept %v", kept)
	}
	s.signed("Ada", "PUT /v1/retention", object{"days": 30}, "30 days")
	s.says("Ben", "later", time.Now())
	check(s.store.Prune(ctx, daysAgo(-20)))
	if kept := must(s.store.Transcripts(ctx, "Ben")); len(kept) != 1 || kept[0].Text != "later" {
		t.Errorf("after 20 days, kept %v", kept)
	}
}

func TestPagesMissNothing(t *testing.T) {
	s := newStage(t)
	var said, read []string
	for i := range 100 {
		said = append(said, fmt.Sprint(i))
		s.says("Ben", said[i], time.Now())
	}
	for pages, before := 0, int64(0); pages == 0 || before > 0; pages++ {
		page := decode[struct {
			Items []store.Transcript
			Next  int64
		}](s.plain("Ben", fmt.Sprint("GET /v1/transcripts?before=", before), nil))
		for _, line := range page.Items {
			read = append(read, line.Text)
		}
		if before = page.Next; pages == 2 {
			t.Fatal("a third page")
		}
	}
	if slices.Reverse(read); !slices.Equal(read, said) {
		t.Error(read)
	}
}

func TestSnapshots(t *testing.T) {
	s, ctx := newStage(t), t.Context()
	check(s.store.AddVisitor(ctx, time.Now(), "hall", []byte("the visitor")))
	file := must(s.store.WriteIncident(ctx, store.Incident{
		Time: time.Now(), Room: "hall", Snapshot: []byte("the incident"), Refusals: []store.Refusal{{Member: "Ben", Reason: "policy"}},
	}))
	check(os.WriteFile(filepath.Join(filepath.Dir(file), "0.incident"), []byte("damaged"), 0o600))
	for route, picture := range map[string]string{"GET /v1/visitors": "the visitor", "GET /v1/incidents": "the incident"} {
		list := decode[struct{ Items []struct{ Picture string } }](s.plain("Ada", route, nil, "hall"))
		s.plain("Ada", "GET "+list.Items[0].Picture, nil, picture)
	}
	s.plain("Ada", "GET /v1/incidents", nil, "for Ben", `"damaged":true`)
	for _, path := range []string{"visitors/2", "visitors/x", "incidents/..%2Fsotto.db", "rooms/hall"} {
		s.refused(http.StatusNotFound, "Ada", "GET /v1/"+path+"/picture", nil)
	}
}

func TestLedger(t *testing.T) {
	s, ctx := newStage(t), t.Context()
	for _, e := range []store.Entry{{Kind: store.KindAsked, Request: "a"}, {Kind: store.KindVisitor}, {Kind: store.KindActed, Request: "a"}} {
		e.Time = time.Now()
		must(s.store.Append(ctx, e))
	}
	if why := s.plain("Ada", "GET /v1/ledger/3/why", nil, "Asked for proof", "Ran"); strings.Contains(why, "visitor") {
		t.Error(why)
	}
	s.plain("Ada", "GET /v1/ledger/chain", nil, `"entries":3,"breaks":[]`)
	must(s.store.DB().ExecContext(ctx, `UPDATE ledger SET kind = 'acted' WHERE id = 2`))
	s.plain("Ada", "GET /v1/ledger/chain", nil, "Entry 2 was changed")
	s.plain("Ada", "GET /v1/ledger", nil, `"altered":true`)
}
