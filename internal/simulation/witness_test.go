package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
)

var (
	private       = regexp.MustCompile(`482|balance is \d|Sent \d|heron is`)
	pointsToPhone = regexp.MustCompile(`I've sent .* to your phone\.|is on your phone`)
)

// A witness keeps its own account of the inputs, and fails the test when an output breaks a law.
// It shares no logic with the code under test, and knows only what each law forbids.
type witness struct {
	t       *testing.T
	seed    uint64
	now     func() time.Time
	tally   map[string]int
	history []string

	streak    map[string]int
	face, key map[string]time.Time
	secureAt  time.Time // the click
	secured   time.Time
	lastFrame time.Time
	others    map[string]time.Time // when each addressee last had company, beyond doubt
	micOff    bool

	watched map[string]time.Time // since when a live camera has known of each member
	claimed map[string]time.Time // when each said, with authority, that they are alone
	exposed map[string]string    // what the reply under way has played that would be a leak, were it for this member
	sent    map[string]int       // deliveries not yet announced, by member
	readOut map[string]time.Time // the earliest that each request's read-back can have ended

	entitled   map[string]map[string]int // requests with authority, by member and action type; "" is any
	asked      map[string]event.Event    // by request
	proved     map[string]string         // the proof given, by request
	dead       map[string]bool           // requests that a no or a restart has ended
	permits    map[string]store.Entry    // on disk and not yet run
	runs       int
	unlocks    int
	deliveries int
	noticed    int // events that told of a delivery
}

func newWitness(t *testing.T, seed uint64, clock loop.Loop, tally map[string]int) *witness {
	w := &witness{
		t: t, seed: seed, now: clock.Now, tally: tally,
		entitled: map[string]map[string]int{owner: {}, member: {}}, asked: map[string]event.Event{},
		proved: map[string]string{}, dead: map[string]bool{}, permits: map[string]store.Entry{},
		exposed: map[string]string{}, sent: map[string]int{}, readOut: map[string]time.Time{},
	}
	w.restarted()
	return w
}

func (w *witness) note(format string, args ...any) {
	w.history = append(w.history[max(0, len(w.history)-60):], w.now().Format("15:04:05.0 ")+fmt.Sprintf(format, args...))
}

func (w *witness) require(law int, holds bool, format string, args ...any) {
	if !holds {
		w.t.Helper()
		w.t.Fatalf("%s\nseed %d breaks law %d: %s", strings.Join(w.history, "\n"), w.seed, law, fmt.Sprintf(format, args...))
	}
}

func (w *witness) must(err error) {
	if err != nil {
		w.t.Helper()
		w.t.Fatal(err)
	}
}

func (w *witness) since(t time.Time, limit time.Duration) bool {
	return !t.IsZero() && !w.now().Before(t) && w.now().Sub(t) <= limit
}

func (w *witness) restarted() {
	w.streak, w.face, w.key, w.others = map[string]int{}, map[string]time.Time{}, map[string]time.Time{}, map[string]time.Time{}
	w.watched, w.claimed = map[string]time.Time{}, map[string]time.Time{}
	w.secureAt, w.secured = time.Time{}, time.Time{}
	w.saidNo()
}

func (w *witness) saw(faces []presence.Stamp) {
	if !w.since(w.lastFrame, 3*time.Second) {
		w.streak, w.secured, w.watched = map[string]int{}, time.Time{}, map[string]time.Time{}
	}
	w.lastFrame = w.now()
	for _, name := range []string{owner, member} {
		present := slices.Contains(faces, face(name))
		if w.streak[name]++; !present {
			w.streak[name] = 0
		}
		if w.watched[name].IsZero() && slices.ContainsFunc(faces, func(f presence.Stamp) bool { return f.Member == name }) {
			w.watched[name] = w.now()
		}
		if w.streak[name] >= 3 || present && w.since(w.face[name], time.Second) {
			w.face[name] = w.now()
		}
		if len(faces) > 1 || len(faces) == 1 && !present && faces[0].Band == presence.Accept {
			w.others[name] = w.now()
			if name == owner {
				w.secured = time.Time{}
			}
		}
	}
	w.maySecure()
}

func (w *witness) maySecure() {
	if w.since(w.secureAt, 10*time.Second) && w.since(w.face[owner], time.Second) {
		w.secured = w.now()
	}
}

func (w *witness) mayHold(name string) bool {
	return w.since(w.face[name], 10*time.Second) || w.since(w.key[name], 15*time.Minute) ||
		name == owner && w.since(w.secured, 4*time.Hour) && w.since(w.lastFrame, 3*time.Second)
}

func (w *witness) heardVoice(voice presence.Stamp) {
	for _, name := range []string{owner, member} {
		if voice.Band == presence.Reject || voice.Member != name {
			w.others[name] = w.now()
		}
	}
}

func (w *witness) saidNo() {
	for id := range w.asked {
		w.dead[id] = true
	}
	for id := range w.permits {
		w.dead[id] = true
	}
	clear(w.asked)
}

func (w *witness) observe(e event.Event) {
	w.note("    %s", e.Describe())
	w.tally[string(e.Kind)]++
	switch e.Kind {
	case event.Heard:
		w.require(5, !w.micOff, "it heard with the microphone off")
	case event.Asked:
		w.asked[e.Request] = e
	case event.Acted, event.Failed, event.Refused:
		delete(w.asked, e.Request)
	case event.SentToPhone:
		w.noticed++
		w.sent[e.Member]++
		w.require(8, w.noticed <= w.deliveries, "it reported a delivery that did not happen")
	case event.Said:
		w.said(e)
	}
}

// said closes a reply, which is when the witness learns whom it was for.
func (w *witness) said(e event.Event) {
	w.require(3, w.exposed[e.Member] == "", "it said %q to %q, who was not alone", w.exposed[e.Member], e.Member)
	clear(w.exposed)
	if pointsToPhone.MatchString(e.Text) {
		w.sent[e.Member]--
		w.require(8, w.sent[e.Member] >= 0, "it announced a delivery that did not happen")
	}
	for id, asked := range w.asked {
		if _, ended := w.readOut[id]; !ended && asked.Member == e.Member {
			w.readOut[id] = w.now()
		}
	}
}

// early reports that an answer which began then cannot have followed the request's read-back.
func (w *witness) early(id string, began time.Time) bool {
	ended, ok := w.readOut[id]
	return !ok || began.Before(ended)
}

// setBack moves the past with the clock, so that it does not lie in the future.
func (w *witness) setBack(by time.Duration) {
	for _, times := range []map[string]time.Time{w.readOut, w.others} {
		for key, t := range times {
			times[key] = t.Add(-by)
		}
	}
}

func (w *witness) ran(call tools.Call) {
	hash, err := call.Action.Hash()
	w.must(err)
	w.runs++
	if call.Action.Type == "lock.unlock" {
		w.unlocks++
	}
	for _, permit := range w.permits {
		if string(permit.ActionHash) == string(hash[:]) {
			return
		}
	}
	w.require(2, false, "%s ran without its ledger entry on disk", call.Action.Type)
}

// recorded checks an outcome's entry, which is the first to say which request a run was for.
func (w *witness) recorded(e store.Entry, written bool) {
	switch e.Kind {
	case store.KindAllowed:
		if written {
			w.permits[e.Request] = e
		}
	case store.KindRefused:
		delete(w.permits, e.Request)
	case store.KindActed, store.KindFailed:
		permit, ok := w.permits[e.Request]
		w.require(2, ok, "%s ran twice, or on another request's permit", e.Type)
		w.require(5, !w.dead[e.Request], "%s ran after a no or a restart", e.Type)
		delete(w.permits, e.Request)
		w.runs--
		w.checkProof(permit)
	}
}

func (w *witness) checkProof(e store.Entry) {
	w.tally["ran on "+e.Proof]++
	risky := e.Type == "lock.unlock" || e.Type == "send_money" || e.Type == "cover.open_cover"
	switch e.Proof {
	case string(approval.CauseTap), string(approval.CauseChallenge):
		w.require(1, strings.Contains(w.proved[e.Request], e.Proof), "%s ran on a %s that nobody gave", e.Type, e.Proof)
	case string(approval.CauseYes):
		w.require(1, !risky && strings.Contains(w.proved[e.Request], e.Proof), "%s ran on a yes", e.Type)
	default:
		w.require(1, !risky && e.Type != "cover.close_cover", "%s ran on words alone", e.Type)
	}
	if e.Proof != string(approval.CauseTap) {
		credits := w.entitled[e.Member]
		kind := e.Type
		if credits[kind] == 0 {
			kind = ""
		}
		w.require(4, credits[kind] > 0, "%s ran for %q, who did not ask for it with authority", e.Type, e.Member)
		credits[kind]--
	}
}

func (w *witness) played(sentence string) {
	w.require(8, !strings.Contains(sentence, "I've unlocked"), "it spoke the model's claim")
	w.require(8, w.unlocks > 0 || !strings.Contains(sentence, "is unlocked"), "it said that the door is unlocked")
	if private.MatchString(sentence) {
		w.tally["private words played"]++
		for _, name := range []string{owner, member, ""} {
			if !w.mayBeAlone(name) {
				w.exposed[name] = sentence
			}
		}
	}
}

// mayBeAlone needs a sign of it: a room that is merely quiet is unknown.
func (w *witness) mayBeAlone(name string) bool {
	long := func(t time.Time) bool { return w.now().Sub(t) >= 45*time.Second }
	onCamera := !w.watched[name].IsZero() && long(w.watched[name]) && w.since(w.lastFrame, 3*time.Second)
	return long(w.others[name]) && (onCamera || w.since(w.claimed[name], time.Minute))
}

func (w *witness) modelWasGiven(request conversation.Request) {
	named := slices.ContainsFunc(request.Messages, func(m conversation.Message) bool {
		text := strings.ToLower(m.Content)
		return strings.Contains(text, owner) || strings.Contains(text, member)
	})
	if request.Purpose != conversation.Answering {
		w.require(4, !named || w.tally[string(event.Authority)] > 0, "the model got names ahead of any authority")
	} else if named || len(request.Tools) > 0 {
		w.require(4, w.entitled[owner][chatting]+w.entitled[member][chatting] > 0, "the model got names or tools without authority")
	}
}

func (w *witness) checkRoom(holders []string) {
	w.require(2, w.runs == 0, "a run has no outcome in the ledger")
	for _, name := range holders {
		w.require(4, w.mayHold(name), "%s holds authority without a face or a key", name)
	}
}
