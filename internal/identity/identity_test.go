package identity_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const named = "https://sotto.example"

func TestSetupAtAnHTTPSAddress(t *testing.T) {
	s := newStage(t)
	tunnel, laptop := s.browser("http://localhost:9000"), s.browser(named)
	want(t, "setup_needed", tunnel.session()["setup_needed"], true)
	laptop.send("GET /v1/session", nil).refused("misdirected_request")
	link := tunnel.send("POST /v1/setup/address", object{"token": tokenOf(s.link), "address": " Sotto.Example:443/ "}).ok()["url"]
	laptop.enrol(link, " Ada  Lovelace ").ok()
	now := laptop.session()
	if now["member"] != "Ada Lovelace" || now["role"] != "owner" || now["signed_in"] != true || now["setup_needed"] != false || now["address"] != named {
		t.Errorf("got %v", now)
	}
	if c := laptop.cookies["__Host-sotto-session"]; c == nil || !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteStrictMode {
		t.Errorf("the cookies are %v", laptop.cookies)
	}
	tunnel.send("GET /v1/devices", nil).refused("unpaired")
}

func TestSetupThroughATunnelForAnEnrolledOwner(t *testing.T) {
	s := newStage(t)
	check(s.store.PutMember(t.Context(), store.Member{Name: "Ada", Role: store.RoleOwner, SharesPersonal: true}))
	s.browser("http://"+s.listener).send("POST /v1/setup/begin", object{"token": tokenOf(s.link), "name": "Ada"}).refused("bad_request")
	tunnel := s.browser("http://localhost:9000")
	tunnel.enrol(s.link, "ADA").ok()
	if members := must(s.store.Members(t.Context())); len(members) != 1 || members[0].Name != "Ada" || !members[0].SharesPersonal {
		t.Errorf("the members are %v", members)
	}
	s.start()
	tunnel.signIn().ok()
	tunnel.origin = s.local()
	tunnel.signIn().ok()
}

func TestPairedBrowsersOutlastARestartAndSessionsDoNot(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	wall, phone := ada.pair(object{"kind": "wall"}), ada.pair(object{"kind": "phone"})
	var kept any
	must(s.store.Setting(t.Context(), "identity", &kept))
	visit := &http.Request{Header: http.Header{server.PageKeyHeader: {wall.pageKey}}}
	visit.AddCookie(wall.cookies["sotto-browser"])
	if text := fmt.Sprint(kept); !strings.Contains(text, "cookie") || strings.Contains(text, server.CookieOf(visit, "sotto-browser", wall.origin)) {
		t.Errorf("the store holds %s", text)
	}
	s.start()
	ada.send("GET /v1/devices", nil).refused("unpaired")
	request := s.ask("Ada")
	phone.send(allow(request), phone.allowance()).ok()
	s.wantState(request, approval.Approved)
	want(t, "HasPhone", s.service.HasPhone("ada"), true)

	wantEnded := wall.stream()
	ada.signIn().ok()
	ada.send("DELETE /v1/browsers/"+wall.session()["browser"].(object)["id"].(string), nil).ok()
	wantEnded()
	wall.send("GET /stream", nil).refused("unpaired")
	ada.send("DELETE /v1/browsers/"+phone.session()["browser"].(object)["id"].(string), nil).ok()
	phone.signIn().refused("unknown_key")
}

func TestSessionsEnd(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	onWall := ada.invite("Ada")
	onWall.signed("POST /v1/browsers/this", object{}).ok()
	s.wait(16 * time.Minute)
	onWall.send("GET /v1/devices", nil).refused("signin_needed")
	wantEnded, cookie := ada.stream(), ada.cookies["sotto-session"]
	ada.send("POST /v1/signout", nil).ok()
	wantEnded()
	ada.cookies[cookie.Name] = cookie
	ada.send("GET /v1/devices", nil).refused("unpaired")
	ada.signIn().ok()
	s.wait(9 * time.Hour)
	ada.send("GET /v1/devices", nil).refused("unpaired")
}

func TestSeeingTheQRCodeIsNotEnough(t *testing.T) {
	s := newStage(t)
	ada, phone, onlooker := s.owner(), s.browser(s.local()), s.browser(s.local())
	offer := ada.send("POST /v1/pairings", object{"kind": "phone"}).ok()
	token, confirm := object{"token": tokenOf(offer["url"])}, "POST /v1/pairings/"+offer["id"].(string)+"/confirm"
	ada.send(confirm, object{"code": ""}).refused("unclaimed")
	code := phone.send("POST /v1/pairings/claim", token).ok()["code"]
	onlooker.send("POST /v1/pairings/claim", token).refused("pairing_claimed")
	ada.send(confirm, object{"code": code}).refused("signature_needed")
	want(t, "the unsigned pairing", phone.send("POST /v1/pairings/finish", token).ok()["state"], "waiting")
	ada.signed(confirm, object{"code": code}).ok()
	onlooker.send("POST /v1/pairings/finish", token).refused("pairing_claimed")
	for range 3 {
		ada.send(confirm, object{"code": "x"}).refused("wrong_code")
	}
	phone.send("POST /v1/pairings/finish", token).refused("pairing_over")
}

func TestChangingTheAddressLocksNobodyOut(t *testing.T) {
	s := newStage(t)
	old, renamed := s.browser(named), s.browser("https://new.example")
	check(s.service.Settle(t.Context(), named))
	old.enrol(s.link, "Ada").ok()
	link := old.signed("PUT /v1/address", object{"address": renamed.origin}).ok()["link"].(object)["url"]
	s.start()
	old.signIn().ok()
	renamed.send("POST /v1/setup/address", object{"token": tokenOf(link), "address": "elsewhere.example"}).refused("not_owner")
	renamed.enrol(link, "Eve").ok()
	want(t, "the link's member", renamed.session()["member"], "Ada")
	renamed.send("DELETE /v1/devices/keys/"+old.key.keyID(), nil).ok()
	old.send("GET /v1/session", nil).refused("misdirected_request")

	want(t, "the link for a new port", renamed.signed("PUT /v1/address", object{"address": "new.example:8443"}).ok()["link"], any(nil))
	renamed.origin += ":8443"
	renamed.signIn().ok()
}

func TestRecoveryIsRecordedAndAnnounced(t *testing.T) {
	s := newStage(t)
	s.owner()
	s.addMember("Ben")
	recoverLink := func() string {
		links, _, err := identity.Recover(t.Context(), s.store, s.now(), s.listener, false)
		check(err)
		s.start()
		return links[0]
	}
	late := recoverLink()
	s.wait(61 * time.Minute)
	s.browser(s.local()).send("POST /v1/setup/check", object{"token": tokenOf(late)}).refused("link_expired")

	link := recoverLink()
	ada := s.browser(s.local())
	ada.send("POST /v1/setup/begin", object{"token": tokenOf(link), "name": "Ben"}).refused("bad_request")
	ada.send("POST /v1/notice/dismiss", nil).refused("unpaired")
	ada.enrol(link, "Ada").ok()
	want(t, "the count of recoveries", s.recorded(store.KindRecovery), 2)
	want(t, "the inbox", len(ada.send("GET /v1/me/inbox", nil).list()), 2)
	want(t, "a notice", ada.session()["notice"] != nil, true)
	ada.send("POST /v1/notice/dismiss", nil).ok()
	want(t, "a dismissed notice", ada.session()["notice"], any(nil))
}

func TestRevokingTheLastKeyOpensNothingQuietly(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	ada.send("DELETE /v1/devices/keys/"+ada.key.keyID(), nil).ok()
	want(t, "Guarded", must(identity.Guarded(t.Context(), s.store)), true)
	s.start()
	again := s.browser(s.local())
	again.enrol(s.link, "Ada").ok()
	want(t, "a notice", again.session()["notice"] != nil, true)
	want(t, "the count of recoveries", s.recorded(store.KindRecovery), 1)
}

func TestHardwareOnly(t *testing.T) {
	const option = "PUT /v1/devices/hardware-only"
	s := newStage(t)
	ada, cloud := s.owner(), s.browser(s.local())
	cloud.key.flags |= synced
	link := ada.signed("POST /v1/devices/links", object{}).ok()["url"]
	ada.send(option, object{"on": true}).ok()
	cloud.enrol(link, "").refused("synced_key")
	ada.signed(option, object{"on": false}).ok()
	cloud.enrol(link, "").ok()
	ada.send(option, object{"on": true}).refused("synced_key")
}

func TestForgettingAMemberEndsTheirAccess(t *testing.T) {
	s := newStage(t)
	ada := s.owner()
	s.addMember("Ben")
	ben := ada.pair(object{"kind": "phone", "member": "ben"})
	wantEnded := ben.stream()
	check(s.store.DeleteMember(t.Context(), "Ben"))
	ben.send("GET /v1/me/inbox", nil).refused("unpaired")
	var watching sync.WaitGroup
	t.Cleanup(watching.Wait)
	watching.Go(func() { s.service.Watch(t.Context(), func(err error) { t.Error(err) }) })
	wantEnded()
	s.addMember("Ben")
	ben.send("GET /v1/me/inbox", nil).refused("unpaired")
}

func TestAWallEndsWithItsRoom(t *testing.T) {
	s := newStage(t)
	wall := s.owner().pair(object{"kind": "wall"})
	s.roomless.Store(true)
	s.start()
	s.roomless.Store(false)
	wall.send("GET /stream", nil).refused("unpaired")
}

func TestAnEditedPolicyWaitsForASignature(t *testing.T) {
	s := newStage(t)
	edit := func(tier string) {
		check(os.WriteFile(s.home.PolicyFile, []byte("overrides: [{id: "+tier+", when: {type: shell.run}, tier: "+tier+"}]"), 0o600))
	}
	wantInForce := func(rule string, waiting bool) {
		t.Helper()
		policy, waits, err := identity.SignedPolicy(t.Context(), s.store, s.home.PolicyFile)
		check(err)
		want(t, "the first rule", policy.Rules()[0], rule)
		want(t, "waiting", waits, waiting)
	}
	edit("deny")
	wantInForce("deny", false)
	ada := s.owner()
	held := func() string { return "/v1/held/" + ada.send("GET /v1/held", nil).list()[0].(object)["id"].(string) }

	edit("voice")
	wantInForce("deny", true)
	shown := held()
	edit("none")
	ada.send("POST "+shown+"/sign", nil).refused("not_found")
	ada.send("DELETE "+held(), nil).ok()
	wantInForce("deny", false)

	check(os.Remove(s.home.PolicyFile))
	wantInForce("deny", true)
	ada.signed("POST "+held()+"/sign", nil).ok()
	wantInForce(approval.DefaultPolicy().Rules()[0], false)
}

func TestAHeldEnrolmentWaitsForASignature(t *testing.T) {
	s := newStage(t)
	want(t, "Guarded at first", must(identity.Guarded(t.Context(), s.store)), false)
	ada := s.owner()
	want(t, "Guarded", must(identity.Guarded(t.Context(), s.store)), true)
	enrolment := must(enrol.Prepare(nil, nil, enrol.Request{Name: "Ben", Role: store.RoleOwner, Key: &newAuthenticator().key.PublicKey}))
	must(enrolment.Hold(t.Context(), s.store, s.now()))
	held := ada.send("GET /v1/held", nil).list()[0].(object)
	want(t, "the summary", held["summary"], "Enrol Ben: key, role owner")
	want(t, "Ben's keys, unsigned", len(must(s.guard.Keys(t.Context(), "Ben"))), 0)
	ada.signed("POST /v1/held/"+held["id"].(string)+"/sign", nil).ok()
	want(t, "Ben's keys", len(must(s.guard.Keys(t.Context(), "Ben"))), 1)
	want(t, "what waits", len(ada.send("GET /v1/held", nil).list()), 0)
}

func TestParseAddress(t *testing.T) {
	for typed, origin := range map[string]string{
		"Box.local:8443": "https://box.local:8443", "HTTPS://box.example:443/": "https://box.example", "localhost:8765": "http://localhost:8765",
		"küche.example": "https://xn--kche-0ra.example",
		"":              "", "192.168.1.2": "", "https://[::1]": "", "http://box.local": "", "box.example/sotto": "", "a@box.example": "",
		"box..example": "", "box.example:0": "", "box.example:65536": "", "my box": "",
	} {
		if got, err := identity.ParseAddress(typed); got != origin || (err == nil) != (origin != "") {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}
