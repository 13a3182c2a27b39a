package ear

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sotto/sotto/internal/ear/steer"
)

// How long a pause must last to end a turn.
const (
	guessAfter = 3 // frames

	waitDone      = 128 * time.Millisecond // a whole command or answer that sounds finished
	waitQuestion  = 256 * time.Millisecond
	waitLikely    = 448 * time.Millisecond
	waitUndecided = 800 * time.Millisecond
	waitPromised  = 1216 * time.Millisecond // the bare name, or a last word that needs another
)

const (
	unsettledAtMost = 12 * second // bounds the work of each guess
	shortTurn       = 4 * time.Second
)

// leaning words are seldom the last of a sentence.
var leaning = strings.Fields("the a an my your and or but because if to of in at for with from um uh")

// A guess is the turn as it will be if no more speech comes.
type guess struct {
	turn  Turn
	wait  time.Duration
	scrap bool
}

// conclude guesses early in a pause, and ends the turn once the pause has lasted as long as the guess asks.
func (l *Listener) conclude(h Hints) error {
	t := l.turn
	pause := l.tape[t.end:]
	if len(pause) < guessAfter {
		return nil
	}
	// The detector can lose a soft word before it is over, so a guess at a scrap is made again at the last.
	if t.guess == nil || t.guess.scrap && pause.duration() >= t.guess.wait {
		turn, answer, err := l.read(l.tape, h)
		if err != nil {
			return err
		}
		wait, err := l.patience(turn, answer, h)
		if err != nil {
			return err
		}
		t.guess = &guess{turn, wait, !answer && isScrap(turn.Text, h)}
	}
	if pause.duration() >= t.guess.wait {
		l.finish(t.guess.turn)
		l.drop(t.end + guessAfter)
	}
	return nil
}

// read recognises and stamps the turn that fills c.
func (l *Listener) read(c clip, h Hints) (turn Turn, answer bool, err error) {
	t := l.turn
	if t.overlong {
		return Turn{}, false, nil
	}
	if t.words != "" {
		h.Answers = nil
	}
	h.overSpeech = t.overSpeech
	turn, answer, err = l.ear.understand(c.part(t.settled, len(c)), c.part(t.start-leadIn, len(c)), h, t.echoLikely)
	turn.Text = join(t.words, turn.Text)
	return turn, answer && t.words == "", err
}

// understand recognises the words in one clip while it stamps the voice in another.
func (e *Ear) understand(words, voice clip, h Hints, echoLikely bool) (turn Turn, answer bool, err error) {
	var stamping errgroup.Group
	var v Voice
	stamping.Go(func() (err error) {
		v, err = e.voiceOf(voice)
		return err
	})
	result, err := e.recognise(words, h, liveBeam)
	if failed := stamping.Wait(); failed != nil {
		return Turn{}, false, failed
	}
	turn.Text = result.Text
	turn.Stamp, turn.Own = h.Voices.attribute(v, echoLikely)
	return turn, result.Answer, err
}

// settle recognises the early part of a long turn, once.
func (l *Listener) settle(h Hints) error {
	t := l.turn
	if t.overlong || t.end-t.settled < unsettledAtMost {
		return nil
	}
	cut := l.tape.breakIn(t.settled+unsettledAtMost/3, t.end-3*second)
	words, err := l.ear.recognise(l.tape[t.settled:cut], Hints{Name: h.Name}, liveBeam)
	t.settled, t.words = cut, join(t.words, words.Text)
	return err
}

// patience decides how long a pause must be to end a turn with these words.
func (l *Listener) patience(turn Turn, answer bool, h Hints) (time.Duration, error) {
	words := steer.Words(turn.Text)
	switch {
	case l.turn.overlong:
		return waitUndecided, nil
	case turn.Own, answer && slices.Equal(words, []string{"stop"}):
		return waitDone, nil
	case len(words) == 0:
		return waitLikely, nil
	}
	whole := answer || h.Complete != nil && h.Complete(turn.Text)
	if !whole && (isCall(words, h.Name) || slices.Contains(leaning, words[len(words)-1])) {
		return waitPromised, nil
	}
	finished := 0.0
	if l.ear.judge != nil {
		var err error
		if finished, err = l.ear.judge.Finished(l.tape.samples()); err != nil {
			return 0, err
		}
	}
	switch {
	case whole && finished > 0.5:
		return waitDone, nil
	case whole:
		return waitLikely, nil
	case finished < 0.9, l.tape[l.turn.start:].duration() > shortTurn, mayGoOn(words, h):
		return waitUndecided, nil
	case strings.HasSuffix(turn.Text, "?"):
		return waitQuestion, nil
	default:
		return waitLikely, nil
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

// mayGoOn reports whether words look like a command that has yet to name its target.
func mayGoOn(words []string, h Hints) bool {
	start := strings.TrimPrefix(join(words...), join(steer.Words(h.Name)...)+" ") + " "
	return slices.ContainsFunc(words, steer.Directs) || slices.ContainsFunc(h.Phrases, func(phrase string) bool {
		return strings.HasPrefix(join(steer.Words(phrase)...), start)
	})
}
