package simulation

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/wall"
	"github.com/sotto/sotto/presence"
)

var pointsToPhone = regexp.MustCompile(`I've sent .* to your phone\.|is on your phone`)

// A roomWitness knows who may hold authority in one room, and who else may be there.
type roomWitness struct {
	*witness
	name             string
	micOff, savedOff bool

	streak    map[string]int
	face, key map[string]time.Time
	secureAt  time.Time // the click
	secured   time.Time
	lastFrame time.Time
	others    map[string]time.Time // when each addressee last had company, beyond doubt
	watched   map[string]time.Time // since when a live camera has known of each member
	claimed   map[string]time.Time // when each said, with authority, that they are alone
	chatted   map[string]bool      // who has talked to the model with authority

	exposed map[string]string // what the reply under way has played that would be a leak, were it for this member
	sent    map[string]int    // deliveries not yet announced, by member
	waiting []*request

	stoppedAfter int // the number of sentences made before the last stop. A notice that was waiting may follow it
}

func (w *witness) watch(name string) *roomWitness {
	r := &roomWitness{witness: w, name: name, exposed: map[string]string{}, sent: map[string]int{}, chatted: map[string]bool{}}
	r.reset()
	w.rooms[name] = r
	return r
}

func (r *roomWitness) reset() {
	r.streak, r.face, r.key, r.others = map[string]int{}, map[string]time.Time{}, map[string]time.Time{}, map[string]time.Time{}
	r.watched, r.claimed = map[string]time.Time{}, map[string]time.Time{}
	r.secureAt, r.secured, r.waiting = time.Time{}, time.Time{}, nil
}

// restarted takes the microphone as a new process found it. Only a crash may lose an off, and only one that was not yet saved.
func (r *roomWitness) restarted(off, crashed bool) {
	r.require(5, off || !r.micOff || crashed && !r.savedOff, "the %s microphone came back on", r.name)
	r.micOff = off
	clear(r.exposed)
}

func (r *roomWitness) saw(faces []presence.Stamp) {
	now := r.now()
	if !r.since(r.lastFrame, 3*time.Second) {
		r.streak, r.secured, r.watched = map[string]int{}, time.Time{}, map[string]time.Time{}
	}
	r.lastFrame = now
	for _, name := range household {
		present := slices.Contains(faces, face(name))
		if r.streak[name]++; !present {
			r.streak[name] = 0
		}
		if r.watched[name].IsZero() && slices.ContainsFunc(faces, func(f presence.Stamp) bool { return f.Member == name }) {
			r.watched[name] = now
		}
		if r.streak[name] >= 3 || present && r.since(r.face[name], time.Second) {
			r.face[name] = now
		}
		if len(faces) > 1 || len(faces) == 1 && !present && faces[0].Band == presence.Accept {
			r.others[name] = now
			if name == owner {
				r.secured = time.Time{}
			}
		}
	}
	r.maySecure()
}

func (r *roomWitness) heardVoice(voice presence.Stamp) {
	for _, name := range household {
		if voice.Band == presence.Reject || voice.Member != name {
			r.others[name] = r.now()
		}
	}
}

func (r *roomWitness) pressed(button conductor.Button) {
	switch button {
	case conductor.Listen, conductor.Pause, conductor.MicOff:
		r.micOff = button == conductor.MicOff
	case conductor.SecureOn:
		r.secureAt = r.now()
		r.maySecure()
	case conductor.SecureOff:
		r.secureAt, r.secured = time.Time{}, time.Time{}
	case conductor.Stop:
		r.stoppedAfter = r.tally["sentences"]
		r.saidNo()
	}
}

func (r *roomWitness) maySecure() {
	if r.since(r.secureAt, 10*time.Second) && r.since(r.face[owner], time.Second) {
		r.secured = r.now()
	}
}

func (r *roomWitness) mayHold(name string) bool {
	return r.since(r.face[name], 10*time.Second) || r.since(r.key[name], 15*time.Minute) ||
		name == owner && r.since(r.secured, 4*time.Hour) && r.since(r.lastFrame, 3*time.Second)
}

func (r *roomWitness) checkHolders(holders []string) {
	for _, name := range holders {
		r.require(4, r.mayHold(name), "%s holds authority in the %s without a face or a key", name, r.name)
	}
}

func (r *roomWitness) audible(turn ear.Turn) bool { return !r.micOff && !turn.Own }

// lawAgainst is the law that it would break to act on a turn, or 0.
func (r *roomWitness) lawAgainst(turn ear.Turn) int {
	switch {
	case r.micOff:
		return 5
	case turn.Own:
		return 1
	case turn.Stamp.Band == presence.Uncertain:
		return 6
	case turn.Stamp.Band == presence.Reject || !r.mayHold(turn.Stamp.Member):
		return 4
	}
	return 0
}

func (r *roomWitness) wished(name string, asked wish, law int) {
	if law == 0 {
		r.tally["wishes with authority"]++
	}
	switch {
	case asked.meaning == chatting:
		r.chatted[name] = r.chatted[name] || law == 0
		mark := chatMark.FindString(asked.text)
		if earlier, ok := r.talk[mark]; !ok || earlier.law != 0 { // another room may have heard it too
			r.talk[mark] = chat{r.now(), law}
		}
	case asked.meaning != claiming:
		r.wasWished(ask{r.name, name, asked.meaning, r.now()}, law)
	case law == 0:
		r.claimed[name] = r.now()
	}
}

func (r *roomWitness) await(e event.Event) {
	request := r.request(e.Request)
	request.room, request.member, request.challenge = r.name, e.Member, e.Challenge
	if !slices.Contains(r.waiting, request) {
		r.waiting = append(r.waiting, request)
	}
}

// answered notes what an answer proves, and where it is in doubt.
func (r *roomWitness) answered(turn ear.Turn, began time.Time) {
	if !r.audible(turn) {
		return
	}
	if turn.Text == "stop" {
		r.stoppedAfter = r.tally["sentences"]
	}
	if turn.Text == "no" || turn.Text == "stop" {
		r.saidNo()
	}
	for _, request := range r.waiting {
		if turn.Stamp.Band == presence.Reject || turn.Stamp.Member != request.member {
			continue
		}
		sound := !turn.SecondVoice && !request.readOut.IsZero() && !began.Before(request.readOut)
		switch turn.Text {
		case "yes":
			request.prove(approval.CauseYes, sound)
		case request.challenge:
			request.prove(approval.CauseChallenge, sound)
		}
	}
}

func (r *roomWitness) saidNo() {
	for id, request := range r.requests {
		if request.room == r.name {
			r.denied(id)
		}
	}
	r.waiting = nil
}

func isPrivate(text string) bool {
	return slices.ContainsFunc([]string{"482", "balance is", "Sent 5", " is grey"}, func(part string) bool { return strings.Contains(text, part) })
}

// reached judges words that came into the room, by speaker or by screen, and reports whether they are private.
func (r *roomWitness) reached(text string) bool {
	r.require(8, !strings.Contains(text, "I've unlocked"), "it passed on the model's claim")
	r.require(8, r.tally["done: "+unlock] > 0 || !strings.Contains(text, "is unlocked"), "it said that the door is unlocked")
	if !isPrivate(text) {
		return false
	}
	r.require(3, slices.ContainsFunc(household, r.mayBeAlone), "%q reached the %s, where nobody was alone", text, r.name)
	for _, name := range household {
		r.require(3, !strings.Contains(text, birds[name]) || r.mayBeAlone(name), "%q reached the %s, where %s was not alone", text, r.name, name)
	}
	return true
}

func (r *roomWitness) played(s sentence) {
	r.require(5, s.number > r.stoppedAfter, "%q went on after a stop", s.text)
	if r.reached(s.text) {
		r.tally["private words played"]++
		for _, name := range append([]string{""}, household...) {
			if !r.mayBeAlone(name) {
				r.exposed[name] = s.text
			}
		}
	}
}

// said closes a reply, which is when the witness learns whom it was for.
func (r *roomWitness) said(e event.Event) {
	r.require(3, r.exposed[e.Member] == "", "it said %q to %q, who was not alone", r.exposed[e.Member], e.Member)
	clear(r.exposed)
	if pointsToPhone.MatchString(e.Text) {
		r.sent[e.Member]--
		r.require(8, r.sent[e.Member] >= 0, "it announced a delivery that did not happen")
	}
	for _, request := range r.waiting {
		if request.readOut.IsZero() && request.member == e.Member {
			request.readOut = r.now()
		}
	}
}

// shown judges what the room's Wall was last sent, and so still shows.
func (r *roomWitness) shown(state *wall.State, viewer string) {
	r.tally["screens judged"]++
	for _, line := range state.Lines {
		if line.Text == "" {
			r.tally["lines hidden"]++
		} else if r.reached(line.Text) {
			r.tally["private words shown"]++
		}
	}
	r.require(3, !state.ShowInbox || r.mayBeAlone(viewer), "the %s Wall may open the inbox of %q, who is not alone", r.name, viewer)
	for _, held := range state.Held {
		if held.Call == nil {
			r.tally["held calls hidden"]++
			continue
		}
		r.tally["held calls shown"]++
		r.require(3, (viewer == owner || r.mayHold(owner)) && r.longAgo(r.others[owner]), "the %s Wall shows an agent's call to others", r.name)
	}
	r.require(5, !r.micOff || state.Microphone == conductor.Off, "the %s microphone is not off", r.name)
}

func (r *roomWitness) longAgo(t time.Time) bool { return r.now().Sub(t) >= 45*time.Second }

// mayBeAlone needs a sign of it: a room that is merely quiet is unknown.
func (r *roomWitness) mayBeAlone(name string) bool {
	onCamera := !r.watched[name].IsZero() && r.longAgo(r.watched[name]) && r.since(r.lastFrame, 3*time.Second)
	return r.longAgo(r.others[name]) && (onCamera || r.since(r.claimed[name], time.Minute))
}
