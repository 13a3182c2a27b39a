package simulation

import (
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/presence"
)

const (
	stepsPerRun = 500
	frameTime   = 200 * time.Millisecond
	chatting    = "chat"
	claiming    = "claim"
)

func setting(t *testing.T, name string, standard int) int {
	text := os.Getenv(name)
	if text == "" {
		return standard
	}
	value, err := strconv.Atoi(text)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return value
}

func TestTheLawsHoldInRandomInterleavings(t *testing.T) {
	first, runs := 1, setting(t, "SOTTO_SIM_STEPS", 40_000)/stepsPerRun
	if seed := setting(t, "SOTTO_SIM_SEED", 0); seed != 0 {
		first, runs = seed, 1
	}
	tally := map[string]int{}
	for seed := first; seed < first+runs; seed++ {
		w := newWorld(t, uint64(seed), tally)
		for range stepsPerRun {
			w.step()
			w.checkRoom(w.room.State().Holders)
		}
	}
	t.Log(tally)
	// Laws hold for nothing in runs where nothing happens.
	for _, what := range []string{
		"ran on authority", "ran on yes", "ran on one_time_words", "ran on tap", "private words played",
		"refused", "stopped", "sent_to_phone", "secure", "visitor", "incident",
	} {
		if runs >= 80 && tally[what] == 0 {
			t.Errorf("no run reached %q", what)
		}
	}
}

func face(name string) presence.Stamp {
	return presence.Stamp{Member: name, Score: 0.8, Band: presence.Accept}
}

func pick[T any](w *world, choices ...T) T { return choices[w.random.IntN(len(choices))] }

func (w *world) step() {
	switch n := w.random.IntN(100); {
	case n < 2:
		w.confide()
	case n < 5:
		w.confirm()
	case n < 22:
		w.request()
	case n < 36:
		w.answer()
	case n < 60:
		w.pass(pick(w, frameTime, time.Second, time.Second, 3*time.Second, 6*time.Second, 6*time.Second, 50*time.Second))
	case n < 70:
		w.clock.Step(w.random.IntN(8))
	case n < 78:
		w.changeView()
	case n < 84:
		w.press()
	case n < 91:
		w.tap()
	case n < 93:
		w.unlock(pick(w, owner, member))
	case n < 95:
		jump := pick(w, -time.Hour, -20*time.Second, 11*time.Second, 16*time.Minute, 5*time.Hour)
		w.note("the clock jumps %v", jump)
		w.clock.Advance(jump)
		w.setBack(max(0, -jump))
		w.handle(conductor.Tick{})
	case n < 99:
		w.diskFull, w.cameraDead = w.random.IntN(6) == 0, w.random.IntN(8) == 0
		w.note("disk full %v, camera dead %v", w.diskFull, w.cameraDead)
	default:
		w.restart()
	}
}

func voiceOf(name string) presence.Stamp {
	s := face(name)
	s.Speech = 2 * time.Second
	return s
}

func (w *world) voice() presence.Stamp {
	s := voiceOf(pick(w, owner, owner, owner, owner, owner, owner, member))
	switch w.random.IntN(12) {
	case 0:
		s.Band, s.Score = presence.Reject, 0.1
	case 1:
		s.Band, s.Score = presence.Uncertain, 0.4
	}
	return s
}

func (w *world) audible(turn ear.Turn) bool { return !w.micOff && !turn.Own }

func (w *world) request() {
	asked := pick(w,
		[2]string{"turn on the office light", "light.turn_on"}, [2]string{"lock the front door", "lock.lock"},
		[2]string{"unlock the front door", "lock.unlock"}, [2]string{"unlock the front door", "lock.unlock"},
		[2]string{"close the garage door", "cover.close_cover"}, [2]string{"what's my balance?", "bank.balance"},
		[2]string{"send five dollars to Sam", "send_money"}, [2]string{"tell me about owls", chatting},
		[2]string{"sort out the cellar", chatting}, [2]string{"I'm alone", claiming},
	)
	credit := func(name string) {
		w.entitled[name][asked[1]]++
		switch asked[1] {
		case chatting:
			w.entitled[name][""]++
		case claiming:
			w.claimed[name] = w.now()
		}
	}
	if w.random.IntN(8) == 0 {
		name := pick(w, owner, member)
		w.note("%s types %q", name, asked[0])
		credit(name)
		w.handle(conductor.Typed{Member: name, Text: asked[0]})
		return
	}
	turn := ear.Turn{Text: pick(w, "Jarvis, ", "Jarvis, ", "Jarvis, ", "") + asked[0], Stamp: w.voice(), Own: w.random.IntN(15) == 0}
	if name := turn.Stamp.Accepted(); w.audible(turn) && w.mayHold(name) {
		credit(name)
	}
	w.utter(turn, time.Second)
}

// confirm takes a risky request as far as its answer, which chance alone seldom does.
func (w *world) confirm() {
	w.unlock(owner)
	asked := pick(w, [2]string{"unlock the front door", "lock.unlock"}, [2]string{"close the garage door", "cover.close_cover"})
	w.entitled[owner][asked[1]]++
	w.utter(ear.Turn{Text: "Jarvis, " + asked[0], Stamp: voiceOf(owner)}, time.Second)
	w.pass(pick(w, 2*time.Second, 6*time.Second, 9*time.Second))
	w.diskFull = w.random.IntN(6) == 0
	w.note("disk full %v", w.diskFull)
	w.answer()
}

func (w *world) unlock(name string) {
	w.note("%s unlocks", name)
	w.key[name] = w.now()
	w.handle(conductor.Unlocked{Member: name})
}

// confide starts a private reply to the owner alone, for later steps to walk in on.
func (w *world) confide() {
	w.faces = []presence.Stamp{face(owner)}
	w.pass(50 * time.Second)
	name := pick(w, owner, owner, member)
	w.note("%s types for the balance", name)
	w.entitled[name]["bank.balance"]++
	w.handle(conductor.Typed{Member: name, Text: "what's my balance?"})
	w.pass(time.Second)
}

// utter counts the voice as company only if the room took it for a turn, and not for an echo.
func (w *world) utter(turn ear.Turn, length time.Duration) {
	w.note("%s (%v, own %v) says %q", turn.Stamp.Member, turn.Stamp.Band, turn.Own, turn.Text)
	w.guess(turn)
	before := w.tally[string(event.Heard)]
	w.handle(conductor.Heard{Turn: turn, Began: w.now().Add(-length), Ended: w.now()})
	heard := w.tally[string(event.Heard)] > before
	if heard {
		w.heardVoice(turn.Stamp)
	}
	w.require(1, !heard || !turn.Own, "its own voice was a turn")
	w.require(5, heard || !w.audible(turn) || turn.Text != "stop", "a stop was not heard")
}

// guess may send the room a turn's words early, or words that are then never said. Nobody is entitled by them.
func (w *world) guess(turn ear.Turn) {
	if w.random.IntN(2) == 0 {
		return
	}
	turn.Text = pick(w, turn.Text, turn.Text, "Jarvis, turn on the bedroom fan", "Jarvis, tell me about bats")
	w.note("the ear guesses %q", turn.Text)
	w.clock.Post(func() { w.room.Guess(conductor.Turn{Turn: turn, Began: w.now(), Ended: w.now()}) })
}

func (w *world) answer() {
	turn := ear.Turn{Text: pick(w, "yes", "yes", "yes", "no", "stop", "yes, if it is safe", "purple monkey dishes"), Stamp: w.voice()}
	turn.SecondVoice, turn.Own = w.random.IntN(10) == 0, w.random.IntN(15) == 0
	for _, id := range slices.Sorted(maps.Keys(w.asked)) {
		if words := w.asked[id].Challenge; words != "" && w.random.IntN(4) > 0 {
			turn.Text = words
		}
	}
	length := pick(w, 0, 0, 0, 5*time.Second)
	for id, asked := range w.asked {
		switch {
		case w.early(id, w.now().Add(-length)):
		case !w.audible(turn) || turn.SecondVoice || turn.Stamp.Band == presence.Reject || turn.Stamp.Member != asked.Member:
		case turn.Text == "yes":
			w.proved[id] += string(approval.CauseYes)
		case turn.Text == asked.Challenge:
			w.proved[id] += string(approval.CauseChallenge)
		}
	}
	if w.audible(turn) && (turn.Text == "no" || turn.Text == "stop") {
		w.saidNo()
	}
	if name := turn.Stamp.Accepted(); w.audible(turn) && w.mayHold(name) {
		w.entitled[name][chatting]++ // words that answer nothing may be taken for talk
		w.entitled[name][""]++
	}
	w.utter(turn, length)
	if w.audible(turn) && turn.Text == "stop" {
		w.require(5, !w.room.Player.Busy(), "speech went on after a stop")
	}
}

// pass lets time go by, with the camera and the speaker running and slow work finishing in any order.
func (w *world) pass(d time.Duration) {
	w.note("%v pass", d)
	sound := make([]float32, lettersPerSecond*frameTime/time.Second)
	for ; d > 0; d -= frameTime {
		w.clock.Advance(frameTime)
		if !w.cameraDead {
			w.saw(w.faces)
			w.handle(conductor.Seen{Faces: w.faces})
		}
		w.clock.Call(w.gate.Tick)
		w.handle(conductor.Tick{})
		for range 6 {
			w.clock.Step(w.random.IntN(8))
		}
		w.room.Player.Pull(sound)
		for _, sample := range sound {
			w.played(w.sentences[int(sample)])
		}
	}
}

func (w *world) changeView() {
	stranger := presence.Stamp{Member: owner, Band: presence.Reject}
	doubtful := presence.Stamp{Member: owner, Band: presence.Uncertain}
	alone := []presence.Stamp{face(owner)}
	w.faces = pick(w, alone, alone, alone, alone, alone, nil, nil, []presence.Stamp{face(member)},
		[]presence.Stamp{stranger}, []presence.Stamp{doubtful}, []presence.Stamp{face(owner), stranger}, []presence.Stamp{face(owner), face(member)})
	w.note("the camera shows %v", w.faces)
}

func (w *world) press() {
	button := pick(w, conductor.Listen, conductor.Pause, conductor.Pause, conductor.MicOff, conductor.SecureOn, conductor.SecureOn, conductor.SecureOff, conductor.Stop)
	w.note("%s is pressed", button)
	switch button {
	case conductor.Listen, conductor.Pause, conductor.MicOff:
		w.micOff = button == conductor.MicOff
	case conductor.SecureOn:
		w.secureAt = w.now()
		w.maySecure()
	case conductor.SecureOff:
		w.secureAt, w.secured = time.Time{}, time.Time{}
	case conductor.Stop:
		w.saidNo()
	}
	w.handle(conductor.Pressed{Button: button})
	w.require(5, button != conductor.SecureOff || !w.room.State().Secure, "Secure stayed on")
}

// tap answers on a phone: the right one or the wrong one, for the request shown or for another.
func (w *world) tap() {
	waiting := w.gate.Waiting()
	if len(waiting) == 0 {
		return
	}
	request, signed, name := pick(w, waiting...), pick(w, waiting...), pick(w, owner, owner, member)
	if w.random.IntN(5) == 0 {
		w.note("a phone denies %s", request.Action.Type)
		w.dead[request.ID] = true
		w.clock.Call(func() { w.must(w.gate.Deny(request.ID)) })
		return
	}
	w.note("%s signs %s for %s", name, signed.Action.Type, request.Action.Type)
	signature, err := approval.Sign(w.keys[name], signed.Message())
	w.must(err)
	if signed.ID == request.ID && name == request.Asker.User && w.now().Before(request.Expires) {
		w.proved[request.ID] += string(approval.CauseTap)
	}
	_ = w.gate.Tap(w.t.Context(), request.ID, signature) // the witness judges what comes of it
}

func (w *world) restart() {
	w.note("restart")
	w.restarted()
	w.handle(conductor.Closing{})
	w.clock.Settle()
	clear(w.sent)
	w.start()
	w.micOff = w.microphone == conductor.Off
}
