package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/privacy"
)

const private = "Hello there. Your code is 482913. Goodbye."

func TestStreamSaysWhatCheckSays(t *testing.T) {
	p := newRig(t, nil).program("app")
	p.want(200, "POST /v1/check", object{"text": private, "room": "alone"}, "say", private, "send_to_phone", nil, "level", "secret")
	p.want(200, "POST /v1/check", object{"text": "Fine.", "sources": []string{"bank"}}, "send_to_phone", "Fine.")
	p.want(200, "POST /v1/answer", object{"text": "yes please"}, "answer", "yes")
	whole := p.want(200, "POST /v1/check", object{"text": private}, "send_to_phone", private)
	if strings.Contains(fmt.Sprint(whole["say"], whole["undelivered"]), "48") {
		t.Fatalf("the code is in %v", whole)
	}
	for cut := range private {
		stream := "POST /v1/streams/" + p.want(200, "POST /v1/streams", nil)["id"].(string)
		first := p.want(200, stream, object{"text": private[:cut]})
		last := p.want(200, stream, object{"text": private[cut:], "end": true}, "send_to_phone", private, "level", "secret")
		if len(first) != 1 || first["say"].(string)+last["say"].(string) != whole["say"] || strings.Contains(last["undelivered"].(string), "48") {
			t.Errorf("cut at %d: got %v, then %v", cut, first, last)
		}
		p.want(404, stream, object{"text": "more"}, "code", "not_found")
	}
}

func TestStreamsAreOwnedBoundedAndExpire(t *testing.T) {
	r := newRig(t, nil)
	p, other := r.program("app"), r.program("other")
	open := func(p program) string { return " /v1/streams/" + p.want(200, "POST /v1/streams", "{}")["id"].(string) }
	first, second, third := open(p), open(p), open(p)
	other.want(404, "POST"+first, `{"end":true}`)
	other.want(404, "DELETE"+first, nil)
	p.want(200, "DELETE"+second, nil)
	p.want(413, "POST"+third, object{"text": strings.Repeat("a", privacy.MaxReplyBytes+1)}, "code", "too_large")
	p.want(404, "POST"+third, "{}")
	for range 255 {
		open(p)
	}
	p.want(429, "POST /v1/streams", "{}", "code", "too_many_streams")
	open(other)
	p.want(200, "POST"+first, "{}")
	r.skip(5 * time.Minute)
	p.want(404, "POST"+first, "{}")
	must(0, r.registry.Tidy(t.Context()))
	open(p)
}

func TestEveryClientRouteNeedsItsDocumentedScope(t *testing.T) {
	r, seen := newRig(t, nil), 0
	programs := map[string]program{}
	for _, scope := range clients.Scopes {
		programs[string(scope)] = r.program(string(scope), scope)
	}
	for path, methods := range programs["check"].want(200, "GET /openapi.json", nil)["paths"].(object) {
		for method, operation := range methods.(object) {
			route := strings.ToUpper(method) + " " + strings.NewReplacer("{", "", "}", "").Replace(path)
			needed := fmt.Sprint(operation.(object)["security"].([]any)[0].(object)["token"])
			program{t, r.address, "wrong"}.want(401, route, nil, "code", "unauthorized")
			for scope, p := range programs {
				if needed != "["+scope+"]" {
					p.want(403, route, nil, "code", "scope")
				} else if status, _ := p.call(route, nil); status != 401 && status != 403 {
					seen++
				}
			}
		}
	}
	if seen != 17 {
		t.Errorf("%d routes opened to their scope, want 17", seen)
	}
}

func TestBadRequestsNameTheirCauseAndRepeatNothing(t *testing.T) {
	p := newRig(t, nil).program("app")
	ask := func(action, rest string) string {
		return `{"user":"ada","action":{"type":"x"` + action + `}` + rest + `}`
	}
	for _, c := range [][3]string{
		{"/v1/check", `{"text":"482913"`, "end of JSON"},
		{"/v1/check", `{"text":["482913"]}`, "body.text: expected string"},
		{"/v1/check", `{"text":"482913","rooom":"alone"}`, "body.rooom"},
		{"/v1/check", `{"text":"482913","sources":["diary"]}`, "body.sources[0]"},
		{"/v1/check", `{"text":"` + strings.Repeat("482913", 200_000) + `"}`, "1 MiB"},
		{"/v1/approvals", ask(`,"amount":"482913 or so"`, ""), "not a number"},
		{"/v1/approvals", ask(`,"amount":1,"amount":482913`, ""), "repeated"},
		{"/v1/approvals", ask("", `,"client":"assistant"`), "body.client"},
		{"/v1/approvals", ask("", `,"voice":{"score":1}`), "needs a band"},
		{"/v1/approvals", ask("", `,"voice_cuts":{"accept":0.1,"reject":0.5}`), "reject is above"},
		{"/v1/approvals", `{"user":"","action":{"type":"x"}}`, "body.user"},
		{"/v1/keys", `{"user":"ada","public_key":"482913"}`, "PEM"},
		{"/v1/audio/speech", `{"input":"482913"}`, "--guard-only"},
	} {
		status, out := p.call("POST "+c[0], c[1])
		if got := fmt.Sprint(out); status < 400 || status == 500 || !strings.Contains(got, c[2]) || strings.Contains(got, "482913") {
			t.Errorf("%.80s: got %d %.200s, want %q", c[1], status, got, c[2])
		}
	}
}

// BenchmarkCheck times a whole round trip on loopback, the caller's share included.
func BenchmarkCheck(b *testing.B) {
	p := newRig(b, nil).program("app")
	for b.Loop() {
		p.want(200, "POST /v1/check", `{"text":"`+private+`","room":"others"}`)
	}
}
