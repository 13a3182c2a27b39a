package ear

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/ear/steer"
)

// How long a pause must last to end a turn.
const (
	waitDone      = 96 * time.Millisecond  // a whole command or answer that sounds finished
	waitSure      = 224 * time.Millisecond // a short question that surely does
	waitLikely    = 448 * time.Millisecond
	waitUndecided = 800 * time.Millisecond
	waitPromised  = 1216 * time.Millisecond // the bare name, or a last word that needs another
)

const (
	unsettledAtMost = 12 * second // bounds the work of each guess
	tail            = 3           // frames after the speech that go with its turn
	shortestWord    = 4           // frames
	shortTurn       = 4 * time.Second
)

// leaning words are seldom the last of a sentence.
var leaning = strings.Fields("the a an my your and or but because if to of in at for with from um uh")

// A guess is the turn as it will be if no more speech comes.
type guess struct {
	*draft
	wait     time.Duration
	scrap    bool
	doubtful bool // it is due a second look
	early    bool // the turn model has not yet heard the pause
}

// pause is how long the speaker has been silent, and zero while the detector may still hear speech.
// The last frames of that doubt count towards the pause once it is over.
func (l *Listener) pause() time.Duration {
	t := l.turn
	if t.end == len(l.tape) {
		return 0
	}
	from := t.end
	for from > max(t.start+1, t.end-fringe) && l.tape[from-1].speech < startAbove {
		from--
	}
	return l.tape[from:].duration()
}

// dueGuess reports whether the pause has just become long enough for a guess.
func (l *Listener) dueGuess() bool { return l.turn.guess == nil && l.pause() >= waitDone }

// conclude guesses early in a pause, and ends the turn once the pause has lasted as long as the guess asks.
func (l *Listener) conclude(h Hints) error {
	t, pause := l.turn, l.pause()
	// The detector can lose a soft word before it is over, so a guess at a scrap is made again at the last.
	if l.dueGuess() || t.guess != nil && t.guess.scrap && pause >= t.guess.wait {
		if err := l.makeGuess(h); err != nil {
			return err
		}
	}
	if g := t.guess; g != nil && g.doubtful && (pause >= g.wait || !g.scrap && pause >= waitLikely) {
		if err := l.lookAgain(g, h); err != nil {
			return err
		}
	}
	if g := t.guess; g != nil && g.early && pause >= waitSure-frameTime && g.wait > waitSure {
		if err := l.judgeAgain(g, h); err != nil {
			return err
		}
	}
	if t.guess != nil && pause >= t.guess.wait {
		l.finish(t.guess.turn)
		l.drop(min(len(l.tape), t.end+tail))
	}
	return nil
}

// makeGuess waits for the draft, at a frame that the sound alone decides.
func (l *Listener) makeGuess(h Hints) error {
	t := l.turn
	l.withdrawGuess()
	if t.draft == nil {
		t.draft = l.startDraft(h)
	}
	d := t.draft
	defer t.dropDraft()
	if err := d.work.Wait(); err != nil {
		return err
	}
	d.turn.SecondVoice, d.turn.Stages.Judged = t.secondVoice, d.judged
	t.guess = &guess{draft: d, wait: l.patience(d, h), scrap: !d.answer && isScrap(d.turn.Text, h), doubtful: l.isDoubtful(d, h), early: true}
	l.announce(t.guess, h)
	return nil
}

func (l *Listener) announce(g *guess, h Hints) {
	if g.turn.Text == "" {
		return
	}
	if h.Speaking && !l.mayBeEcho(g.turn, l.turn.echoLikely) {
		l.emit(Partial, g.turn)
	}
	l.emit(Guessed, g.turn)
}

// judgeAgain lets the turn model hear the pause, if its doubt alone holds the turn back.
// Speech that a draft cuts short can sound unfinished.
func (l *Listener) judgeAgain(g *guess, h Hints) (err error) {
	g.early = false
	if l.ear.judge == nil || l.patience(&draft{turn: g.turn, answer: g.answer, finished: 1}, h) == g.wait {
		return nil
	}
	g.finished, err = l.ear.judge.Finished(l.tape.samples())
	g.wait, g.turn.Stages.Judged = l.patience(g.draft, h), time.Now()
	return err
}

func (l *Listener) withdrawGuess() {
	if t := l.turn; t.guess != nil && t.guess.turn.Text != "" {
		l.emit(Resumed, Turn{})
	}
	l.turn.guess = nil
}

// settle recognises the early part of a long turn, once.
func (l *Listener) settle(h Hints) error {
	t := l.turn
	if t.overlong || t.end-t.settled < unsettledAtMost {
		return nil
	}
	cut := l.tape.breakIn(t.settled+unsettledAtMost/3, t.end-3*second)
	words, err := l.ear.recognise(context.Background(), l.tape[t.settled:cut], Hints{Name: h.Name}, liveBeam)
	t.settled, t.words = cut, join(t.words, words.Text)
	return err
}

// patience decides how long a pause must be to end a turn that reads as the draft does.
func (l *Listener) patience(d *draft, h Hints) time.Duration {
	words := steer.Words(d.turn.Text)
	whole := d.answer || h.Complete != nil && h.Complete(d.turn.Text)
	asks, sure := strings.HasSuffix(d.turn.Text, "?"), 0.9
	if asks {
		sure = 0.5
	}
	switch {
	case l.turn.overlong:
		return waitUndecided
	case d.turn.Own, d.answer && slices.Equal(words, []string{"stop"}):
		return waitDone
	case len(words) == 0:
		return waitLikely
	case whole && d.finished > 0.5:
		return waitDone
	case d.answer, whole && asks:
		return waitLikely
	case whole:
		return waitUndecided
	case isCall(words, h.Name), slices.Contains(leaning, words[len(words)-1]) && (!asks || !strands(words)):
		return waitPromised
	case d.finished < sure, l.tape[l.turn.start:].duration() > shortTurn:
		return waitUndecided
	case asks && inquires(words, h.Name): // its answer changes nothing, so it need not wait for a target
		return waitSure
	case mayGoOn(words, h):
		return waitUndecided
	case h.Grammar != nil && (h.Grammar.Understands(d.turn.Text) || h.Grammar.Dictates(d.turn.Text)):
		return waitUndecided
	case asks:
		return waitSure
	default: // people often add to a remark, and its reply is being prepared meanwhile
		return waitLikely
	}
}

// isScrap reports whether text is nothing, or one word that is neither the name nor a command.
func isScrap(text string, h Hints) bool {
	words := steer.Words(text)
	return len(words) == 0 || len(words) == 1 && h.Grammar != nil && !isCall(words, h.Name) && !h.Grammar.Understands(text)
}

// isCall reports whether words are the name alone, or a greeting and the name.
func isCall(words []string, name string) bool {
	called := steer.Words(name)
	extra := len(words) - len(called)
	return len(called) > 0 && (extra == 0 || extra == 1) && slices.Equal(words[extra:], called)
}

// inquires reports whether words ask for a fact, as "what's the temperature" does and "what about the lights" may not.
func inquires(words []string, name string) bool {
	opening := strings.TrimPrefix(join(words...), join(steer.Words(name)...)+" ")
	return !slices.ContainsFunc(words, steer.Directs) && slices.ContainsFunc([]string{"whats ", "what is ", "hows ", "how is "},
		func(start string) bool { return strings.HasPrefix(strings.ReplaceAll(opening, "'", ""), start) })
}

// strands reports a question whose opening word is the object of its last: "what is glass made of".
func strands(words []string) bool {
	endings := []string{"made of", "made from", "come from", "comes from", "you from", "stand for", "used for", "known for", "famous for", "good for"}
	return len(words) > 2 && slices.Contains(endings, join(words[len(words)-2:]...)) &&
		slices.ContainsFunc(words[:2], func(w string) bool { return strings.HasPrefix(w, "what") || strings.HasPrefix(w, "where") })
}

// mayGoOn reports whether words look like a command that has yet to name its target.
func mayGoOn(words []string, h Hints) bool {
	start := strings.TrimPrefix(join(words...), join(steer.Words(h.Name)...)+" ") + " "
	return slices.ContainsFunc(words, steer.Directs) || slices.ContainsFunc(h.Phrases, func(phrase string) bool {
		return strings.HasPrefix(join(steer.Words(phrase)...), start)
	})
}
