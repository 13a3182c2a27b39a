package ear

import (
	"slices"
	"time"

	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/ear/vad"
	"github.com/sotto/sotto/internal/model/onnx"
)

const (
	startAbove  = 0.5 // probability of speech
	longestTurn = int(time.Minute / frameTime)
)

// A Listener turns one room's sound into events. It knows no clock: the same sound gives
// the same events, however it is divided among calls. It is not safe for concurrent use.
type Listener struct {
	ear     *Ear
	watch   *vad.Watch
	partial []float32 // less than a frame
	tape    clip      // the turn under way with its lead-in, or only a lead-in
	passed  int       // frames before the tape
	turn    *turn
	events  []Event
}

// A turn is speech under way. Its positions are on the tape.
type turn struct {
	start, end  int    // of the speech so far
	settled     int    // the words before this are known,
	words       string // and are these
	compared    int    // no change of voice lies before this
	nextPartial int
	draft       *draft // nil unless the speech seems to be over and has no guess yet
	guess       *guess // nil once more speech has come

	secondVoice bool
	overSpeech  bool // it stands out over that voice
	echoLikely  bool // it began while the assistant was talking
	overlong    bool // it is the rest of a voided turn, followed only to find its end
}

// NewListener starts in silence, at time zero.
func (e *Ear) NewListener() *Listener { return &Listener{ear: e, watch: e.detector.NewWatch()} }

// Hearing reports whether a turn has started and not yet ended.
func (l *Listener) Hearing() bool { return l.turn != nil && !l.turn.overlong }

// Feed takes the next samples. An error voids the turn, and comes with the events so far.
func (l *Listener) Feed(samples []float32, h Hints) (events []Event, err error) {
	l.partial = append(l.partial, samples...)
	for ; len(l.partial) >= vad.Frame && err == nil; l.partial = l.partial[vad.Frame:] {
		err = l.hear(l.partial[:vad.Frame], h)
	}
	if err != nil {
		l.abandon(err)
	}
	events, l.events = l.events, nil
	return events, err
}

// Gap says that audio was lost, which voids the turn under way.
func (l *Listener) Gap() (events []Event) {
	l.abandon(ErrGap)
	events, l.events = l.events, nil
	return events
}

func (l *Listener) hear(samples []float32, h Hints) error {
	speech, err := l.watch.Next(samples)
	f := frame{samples, speech, loudness.Power(samples)}
	l.tape = append(l.tape, f)
	switch {
	case err != nil:
		return err
	case l.turn != nil:
		return l.follow(h)
	case speech > startAbove, f.voiced() && len(h.Answers) > 0:
		l.begin(&turn{start: len(l.tape) - 1, end: len(l.tape), echoLikely: h.Speaking})
	default:
		l.drop(len(l.tape) - leadIn)
	}
	return nil
}

// follow takes the turn one frame further.
func (l *Listener) follow(h Hints) error {
	if t := l.turn; l.tape[len(l.tape)-1].voiced() {
		// A doubtful sound with no words, such as a click, would pass for another voice before the speech.
		if t.guess != nil && t.guess.turn.Text == "" && !t.overlong && !l.tape[t.start:t.end].clear() {
			t.start = len(l.tape) - 1
		}
		l.withdrawGuess()
		t.end = len(l.tape)
	}
	for _, step := range []func(Hints) error{l.anticipate, l.separate, l.report, l.settle, l.conclude} {
		if err := step(h); err != nil {
			return err
		}
	}
	if l.turn != nil && l.turn.end-l.turn.start > longestTurn {
		l.abandon(ErrTooLong)
		if l.ear.CanStamp() {
			l.turn = &turn{overlong: true}
		}
	}
	return nil
}

func (l *Listener) begin(t *turn) {
	onnx.Expect()
	l.turn, t.compared, t.nextPartial = t, t.start, t.start+partialEvery
	l.emit(Started, Turn{})
}

// emit adds the turn's times to an event. The rest of an overlong turn gives none.
func (l *Listener) emit(kind Kind, t Turn) {
	if l.Hearing() {
		t.Start = time.Duration(l.passed+l.turn.start) * frameTime
		t.End = time.Duration(l.passed+l.turn.end) * frameTime
		t.Unstamped = !l.ear.CanStamp()
		l.events = append(l.events, Event{kind, t})
	}
}

func (l *Listener) finish(t Turn) {
	if t.Text == "" {
		l.emit(Voided, Turn{Err: ErrNoWords})
	} else {
		t.SecondVoice = l.turn.secondVoice
		l.emit(Ended, t)
	}
	l.turn.dropDraft()
	l.turn = nil
}

func (l *Listener) abandon(why error) {
	l.emit(Voided, Turn{Err: why})
	if l.turn != nil {
		l.turn.dropDraft()
	}
	l.turn = nil
	l.drop(len(l.tape))
}

// drop forgets the first frames of the tape.
func (l *Listener) drop(frames int) {
	frames = max(0, frames)
	l.tape = slices.Delete(l.tape, 0, frames)
	l.passed += frames
}
