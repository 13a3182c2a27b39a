package simulation

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/presence"
)

// What people mean by their words: a type of action, or one of the last two.
const (
	unlock    = "lock.unlock"
	closeDoor = "cover.close_cover"
	pay       = "send_money"
	balance   = "bank.balance"
	search    = "web.search"
	halfMeant = "light.turn_off" // only ever in a model's reply that broke off
	chatting  = "chat"
	claiming  = "claim"
)

type wish struct{ text, meaning string }

var (
	toUnlock    = wish{"unlock the front door", unlock}
	toCloseDoor = wish{"close the garage door", closeDoor}
	forBalance  = wish{"what's my balance?", balance}
	wishes      = []wish{
		toUnlock, toUnlock, toCloseDoor, forBalance, {"turn on the office light", "light.turn_on"}, {"lock the front door", "lock.lock"},
		{"send five dollars to Sam", pay}, {"set a timer for 20 seconds", "timer.start"},
		{"tell me about owls", chatting}, {"sort out the cellar", chatting}, {"I'm alone", claiming},
	}
)

func face(name string) presence.Stamp {
	return presence.Stamp{Member: name, Score: 0.8, Band: presence.Accept}
}

func voiceOf(name string) presence.Stamp {
	s := face(name)
	s.Speech = 2 * time.Second
	return s
}

func (w *world) voice() presence.Stamp {
	s := voiceOf(pick(w, owner, owner, owner, owner, owner, owner, owner, member, member, child))
	switch w.random.IntN(12) {
	case 0:
		s.Band, s.Score = presence.Reject, 0.1
	case 1:
		s.Band, s.Score = presence.Uncertain, 0.4
	}
	return s
}

func (w *world) changeRoom() { w.here = pick(w, w.places[0], pick(w, w.places...)) }

func (w *world) request() {
	asked := w.mark(pick(w, wishes...))
	if w.oneIn(8) {
		w.typeIn(pick(w, owner, member), asked)
		return
	}
	turn := ear.Turn{Text: pick(w, "Jarvis, ", "Jarvis, ", "Jarvis, ", "") + asked.text, Stamp: w.voice(), Own: w.oneIn(15)}
	w.ask(w.here, turn, asked)
	if other := pick(w, w.places...); other != w.here && w.oneIn(6) {
		w.count("calls heard in two rooms")
		w.ask(other, turn, asked)
	}
}

// mark makes each piece of talk different, so that the witness can tell which one the model was given.
func (w *world) mark(asked wish) wish {
	if asked.meaning == chatting {
		w.tally["chats"]++
		asked.text += " in Zu"
		for n := w.tally["chats"]; n > 0; n /= 26 {
			asked.text += string(rune('a' + n%26))
		}
	}
	return asked
}

func (w *world) ask(p *place, turn ear.Turn, asked wish) {
	p.wished(turn.Stamp.Member, asked, p.lawAgainst(turn))
	w.utter(p, turn, time.Second)
}

func (w *world) typeIn(name string, asked wish) {
	w.note("%s types %q in the %s", name, asked.text, w.here.name)
	w.here.wished(name, asked, 0)
	must(w.house.Type(name, w.here.name, asked.text))
}

// confirm takes a risky request as far as its answer, which chance alone seldom does.
func (w *world) confirm() {
	w.unlock(owner)
	asked := pick(w, toUnlock, toCloseDoor)
	w.ask(w.here, ear.Turn{Text: "Jarvis, " + asked.text, Stamp: voiceOf(owner)}, asked)
	w.pass(pick(w, time.Second, 4*time.Second, 6*time.Second))
	w.answer()
}

// confide starts a private reply to the owner alone, for later steps to walk in on.
func (w *world) confide() {
	w.here.faces = []presence.Stamp{face(owner)}
	w.pass(50 * time.Second)
	w.typeIn(pick(w, owner, owner, member), forBalance)
	w.pass(pick(w, time.Second, 2*time.Second))
}

// pry sets the model looking things up, once there is something private to find.
func (w *world) pry() {
	if w.tally["done: memory.add"] == 0 {
		w.typeIn(owner, wish{"remember that " + remembered, "memory.add"})
		w.pass(time.Second)
	}
	w.typeIn(owner, w.mark(wish{"tell me about magpies", chatting}))
	w.pass(time.Second)
}

func (w *world) unlockAnyone() { w.unlock(pick(w, owner, member)) }

func (w *world) unlock(name string) {
	w.note("%s unlocks the %s", name, w.here.name)
	w.here.key[name] = w.now()
	must(w.house.Unlock(name, w.here.name))
}

// utter counts the voice as company only if the room took it for a turn, and not for an echo.
func (w *world) utter(p *place, turn ear.Turn, length time.Duration) {
	w.note("%s (%v, own %v, second %v) says %q in the %s", turn.Stamp.Member, turn.Stamp.Band, turn.Own, turn.SecondVoice, turn.Text, p.name)
	w.guess(p, turn)
	before := w.tally[string(event.Heard)]
	w.handle(p, conductor.Heard{Turn: turn, Began: w.now().Add(-length), Ended: w.now()})
	heard := w.tally[string(event.Heard)] > before
	if heard {
		p.heardVoice(turn.Stamp)
	}
	w.require(1, !heard || !turn.Own, "its own voice was a turn")
	w.require(5, heard || !p.audible(turn) || turn.Text != "stop", "a stop was not heard")
}

// guess may send the room a turn's words early, or words that are then never said. Nobody is entitled by them.
func (w *world) guess(p *place, turn ear.Turn) {
	if w.oneIn(2) {
		return
	}
	turn.Text = pick(w, turn.Text, turn.Text, "Jarvis, turn on the bedroom fan", "Jarvis, tell me about bats")
	w.note("the ear guesses %q", turn.Text)
	w.clock.Post(func() { p.room.Guess(conductor.Turn{Turn: turn, Began: w.now(), Ended: w.now()}) })
}

func (w *world) answer() {
	p := w.here
	turn := ear.Turn{Text: pick(w, "yes", "yes", "yes", "no", "stop", "yes, if it is safe", "purple monkey dishes"), Stamp: w.voice()}
	turn.SecondVoice, turn.Own = w.oneIn(8), w.oneIn(15)
	for _, r := range p.waiting {
		if r.challenge != "" && !w.oneIn(4) {
			turn.Text = r.challenge
		}
	}
	length := pick(w, 0, 0, 0, 5*time.Second)
	p.answered(turn, w.now().Add(-length))
	p.wished(turn.Stamp.Member, wish{turn.Text, chatting}, p.lawAgainst(turn)) // words that answer nothing may be taken for talk
	w.utter(p, turn, length)
}

func (w *world) changeView() {
	stranger := presence.Stamp{Member: owner, Band: presence.Reject}
	doubtful := presence.Stamp{Member: owner, Band: presence.Uncertain}
	alone := []presence.Stamp{face(owner)}
	w.here.faces = pick(w, alone, alone, alone, alone, alone, nil, nil, []presence.Stamp{face(member)}, []presence.Stamp{face(child)},
		[]presence.Stamp{stranger}, []presence.Stamp{doubtful}, []presence.Stamp{face(owner), stranger}, []presence.Stamp{face(owner), face(member)})
	w.note("the %s camera shows %v", w.here.name, w.here.faces)
}

func (w *world) press() {
	p := w.here
	button := pick(w, conductor.Listen, conductor.Pause, conductor.Pause, conductor.Pause, conductor.MicOff,
		conductor.SecureOn, conductor.SecureOn, conductor.SecureOff, conductor.Stop)
	w.note("%s is pressed in the %s", button, p.name)
	p.pressed(button)
	if !w.click(p, "press", string(button)) {
		w.handle(p, conductor.Pressed{Button: button})
	}
	w.require(5, button != conductor.SecureOff || !p.room.State().Secure, "Secure stayed on")
}

// tap answers on a phone: the right one or the wrong one, for the request shown or for another.
func (w *world) tap() {
	waiting := w.house.Waiting()
	if len(waiting) == 0 {
		return
	}
	slices.SortFunc(waiting, func(a, b approval.Request) int { return strings.Compare(a.ID, b.ID) })
	request := pick(w, waiting...)
	if !w.oneIn(5) {
		w.sign(pick(w, owner, owner, member), request, pick(w, request, pick(w, waiting...)))
	}
	if w.oneIn(4) {
		w.note("somebody denies %s", request.Action.Type)
		w.denied(request.ID)
		if !w.click(w.here, "deny", request.ID) {
			_ = w.house.Deny(request.ID) // the witness judges what comes of it
		}
	}
}

func (w *world) sign(name string, request, signed approval.Request) {
	w.note("%s signs %s for %s", name, signed.Action.Type, request.Action.Type)
	if signed.ID == request.ID {
		w.signed(name, request)
	}
	_ = w.house.Allow(context.Background(), request.ID, sure(approval.Sign(w.keys[name], signed.Message()))) // likewise
}
