package server_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
)

func TestSpokenApprovalIsRecordedAndSpentOnce(t *testing.T) {
	r := newRig(t, nil)
	p := r.program("app")
	request := p.ask(unlock, "tier", "voice_challenge")
	p.want(200, on(request, "read-back-ended"), nil, "state", "waiting")
	request = p.want(200, on(request, "answer"), object{"text": request["challenge"], "voice": accepted}, "state", "approved")
	p.want(409, on(request, "answer"), object{"text": "yes"}, "code", "settled")
	p.want(403, "POST /v1/verify", object{"permit": request["permit"], "action": light}, "code", "action_changed")
	p.want(403, "POST /v1/verify", object{"permit": "x", "action": unlock}, "code", "bad_signature")
	p.want(200, "POST /v1/verify", spend(request))
	p.want(403, "POST /v1/verify", spend(request), "code", "replayed")
	r.wantLedger("asked policy, allowed one_time_words, refused action_changed, refused bad_signature, permit_spent, refused replayed")

	cancelled, late := p.ask(light), p.ask(light)
	p.want(200, on(cancelled, "cancel"), nil, "state", "rejected")
	p.want(403, "POST /v1/verify", spend(cancelled), "code", "cancelled")
	r.skip(time.Minute)
	p.want(403, "POST /v1/verify", spend(late), "code", "expired")
}

func TestHostsCutsJudgeTheAnswer(t *testing.T) {
	p := newRig(t, nil).program("app")
	for cause, said := range map[string][]object{
		"yes":            {{"voice": object{"score": 0.7}}, {"voice": object{"score": 0.59}}},
		"doubtful_voice": {{"voice": object{"score": 0.21}}, {"voice": object{"score": 0.1}}, {}},
		"second_voice":   {{"voice": accepted, "second_voice": true}},
		"early_answer":   {{"voice": accepted, "began": time.Now().Add(-time.Hour)}},
	} {
		for i, body := range said {
			cuts := object{"accept": 0.6, "reject": 0.2}
			request := p.want(200, "POST /v1/approvals", object{
				"action": pay("purchase", 5), "user": fmt.Sprint(cause, i, "@example.com"), "room": "alone", "voice": object{"score": 0.7}, "voice_cuts": cuts,
			}, "tier", "voice")
			p.want(200, on(request, "read-back-ended"), nil)
			body["text"], body["voice_cuts"] = "yes", cuts
			p.want(200, on(request, "answer"), body, "cause", cause)
		}
	}
}

func TestOnlyTheApproversKeySettlesAPhoneTap(t *testing.T) {
	r := newRig(t, nil)
	p, ada, ben, elsewhere, member := r.program("app"), newKey(), newKey(), newKey(), newKey()
	id := p.register("ada", ada)
	p.register("ben", ben)
	r.program("other").register("ada", elsewhere)
	must(r.house.RegisterKey(t.Context(), "ada", &member.PublicKey))
	request := p.ask(script, "tier", "phone_tap")
	p.want(200, on(request, "read-back-ended"), nil)
	p.want(200, on(request, "answer"), object{"text": "yes", "voice": accepted}, "state", "waiting")
	p.want(403, on(request, "tap"), tap(ben, request), "code", "wrong_key")
	p.want(403, on(request, "tap"), tap(elsewhere, request), "code", "unknown_key")
	p.want(403, on(request, "tap"), tap(member, request), "code", "unknown_key")
	p.want(403, on(request, "tap"), tap(ada, p.ask(script)), "code", "bad_signature")
	request = p.want(200, on(request, "tap"), tap(ada, request), "state", "approved")
	p.want(200, "DELETE /v1/keys/"+id, nil)
	p.want(403, "POST /v1/verify", spend(request), "code", "key_revoked")
}

func TestClientReachesNothingOfAnotherOrOfTheHouse(t *testing.T) {
	r, ctx, key := newRig(t, nil), t.Context(), newKey()
	p, other := r.program("app"), r.program("other")
	id := p.register("ada", key)
	ofHouse := func(action string) approval.Request {
		return must(r.house.Start(ctx, r.now(), approval.Ask{
			Action: approval.Action{Type: action, Source: approval.UserVoice}, Asker: approval.Asker{User: "ada", Role: "owner", Client: "assistant"},
		}))
	}
	waiting, permitted := ofHouse("shell.run"), ofHouse("light.turn_on")
	for _, request := range []object{other.ask(script), {"id": waiting.ID}} {
		p.want(404, read(request), nil, "code", "not_found")
		for step, in := range map[string]any{"cancel": nil, "read-back-ended": nil, "answer": object{"text": "no"}, "tap": must(approval.Sign(key, waiting.Message()))} {
			p.want(404, on(request, step), in, "code", "not_found")
		}
	}
	theirs := other.ask(light, "state", "approved")
	p.want(403, "POST /v1/verify", spend(theirs), "code", "bad_signature")
	p.want(403, "POST /v1/verify", object{"permit": permitted.Permit, "action": permitted.Action}, "code", "bad_signature")
	other.want(200, "POST /v1/verify", spend(theirs))
	must(0, r.house.Verify(ctx, r.now(), permitted.Permit, permitted.Action))
	other.want(404, "DELETE /v1/keys/"+id, nil)

	signature := must(approval.Sign(key, waiting.Message()))
	for _, signature.KeyID = range []string{id, "app/" + id} {
		if _, err := r.house.VerifySignature(ctx, waiting.Message(), signature); !errors.Is(err, approval.ErrUnknownKey) {
			t.Errorf("the house took a client's key as %s: %v", signature.KeyID, err)
		}
	}
	if keys := must(r.house.Keys(ctx, "ada")); len(keys) > 0 {
		t.Error("the member gained a key")
	}
}

func TestTotalsAreEachClientsOwn(t *testing.T) {
	r := newRig(t, nil)
	p, other := r.program("app"), r.program("other")
	p.ask(pay("send_money", 150), "tier", "voice_challenge")
	other.ask(pay("send_money", "150"), "tier", "voice_challenge")
	p.ask(pay("send_money", 150), "tier", "phone_tap")
	r.skip(10 * time.Minute) // the house's sweep must not give the amounts back to the wrong account
	must(r.house.Expire(t.Context(), r.now()))
	p.ask(pay("send_money", 150), "tier", "voice_challenge")
}

func TestPolicyStillNamesUsers(t *testing.T) {
	p := newRig(t, must(approval.ParsePolicy([]byte("rules:\n  - {id: hers, when: {type: shell.run, user: ada}, tier: none}\n")))).program("app")
	p.ask(script, "rule", "hers", "state", "approved")
	p.want(200, "POST /v1/approvals", object{"action": script, "user": "ben"}, "state", "waiting")
}

func TestAwaitSeesAnotherReplicaADeadlineAndARevocation(t *testing.T) {
	r := newRig(t, nil)
	p := r.program("app")
	replica := program{t, r.serve(&clients.Registry{Parts: r.registry.Parts}), p.secret}
	during := func(request object, change func(), status int, pairs ...any) {
		t.Helper()
		done, began := make(chan struct{}), time.Now()
		time.AfterFunc(50*time.Millisecond, func() { defer close(done); change() })
		p.want(status, read(request)+"?wait_s=20", nil, pairs...)
		if <-done; time.Since(began) > 10*time.Second {
			t.Error("the poll ran to its end")
		}
	}
	request := p.ask(script)
	p.want(200, read(request)+"?wait_s=0.02", nil, "state", "waiting")
	during(request, func() { replica.call(on(request, "cancel"), nil) }, 200, "cause", "cancelled")
	during(p.ask(script), func() { r.skip(3 * time.Minute) }, 200, "cause", "no_tap")
	p.ask(light)
	r.skip(time.Minute)
	must(0, r.registry.Tidy(t.Context()))
	r.wantLedger("asked policy, refused cancelled, asked policy, refused no_tap, allowed policy, refused unspent")
	during(p.ask(script), func() { must(0, r.tokens.Revoke(t.Context(), "app")); r.skip(time.Hour) }, 401)
}

func TestWaitingAndPollsAreBounded(t *testing.T) {
	r := newRig(t, nil)
	p, request := r.program("app"), object{}
	for range 100 {
		request = p.ask(script)
	}
	p.want(429, "POST /v1/approvals", object{"action": script, "user": "ben"}, "code", "too_many_waiting")
	r.program("other").ask(script)
	ended := make(chan error)
	for range 257 {
		go func() {
			_, err := must(r.registry.Client("app")).Await(t.Context(), request["id"].(string), time.Minute)
			ended <- err
		}()
	}
	refused(t, <-ended, "256 long polls")
	p.want(200, on(request, "cancel"), nil)
	for range 256 {
		must(0, <-ended)
	}
}

func TestNothingIsAllowedThatTheLedgerCannotTake(t *testing.T) {
	r, key := newRig(t, nil), newKey()
	p := r.program("app")
	p.register("ada", key)
	waiting, approved := p.ask(script), p.ask(light)
	r.diskFull.Store(true)
	for route, in := range map[string]any{
		on(waiting, "tap"): tap(key, waiting), "POST /v1/verify": spend(approved), "POST /v1/approvals": object{"action": light, "user": "ada"},
	} {
		if out := p.want(500, route, in, "code", "internal"); strings.Contains(fmt.Sprint(out), "Sam") {
			t.Errorf("the error's text is in %v", out)
		}
	}
	p.want(200, read(waiting), nil, "state", "rejected")
}
