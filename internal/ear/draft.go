package ear

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sotto/sotto/internal/ear/steer"
)

// The detector lets go of speech a few frames after it has ended, which is time to read it in.
const (
	fadingBelow = 0.92 // probability of speech
	fadingShare = 4    // a frame with this share of the turn's power is faint
	hushShare   = 10   // and a few frames with this share may be the end, though the detector is still sure
	hushFrames  = 3
	longestFade = 7    // frames; speech that is still heard after them was only soft
	recovery    = 0.08 // a rise in probability that means more speech
)

// A draft is the work on a turn that seems to be over. It runs beside the feed, on its own copy of the tape.
type draft struct {
	frames int // of the tape that it has heard
	work   errgroup.Group
	cancel context.CancelFunc

	// These are set once the work is done.
	turn     Turn
	answer   bool
	finished float64 // probability, by the turn model
	judged   time.Time
}

// anticipate starts a draft as speech fades, and drops one that has missed some of it.
func (l *Listener) anticipate(h Hints) error {
	t := l.turn
	if t.guess != nil || t.overlong {
		return nil
	}
	speech := l.tape[t.start:t.end]
	if t.draft != nil && l.tape.revives(t.draft.frames, speech.power()) {
		t.dropDraft()
	}
	// A draft that is dropped is wasted, so long speech and echoes wait for a real pause.
	if t.draft == nil && speech.duration() <= shortTurn && (!h.Speaking || l.pause() > 0) && l.tape.fades(speech.power()) {
		t.draft = l.startDraft(h)
	}
	return nil
}

// fades reports whether speech of the given power seems to have ended by the last frame.
func (c clip) fades(power float64) bool {
	last, before := c[len(c)-1], c[len(c)-2]
	hushed := !slices.ContainsFunc(c.part(len(c)-hushFrames, len(c)), func(f frame) bool { return f.power > power/hushShare })
	return !last.voiced() || hushed && last.speech <= before.speech || last.speech < min(fadingBelow, before.speech) && last.power < power/fadingShare
}

// revives reports whether the last frame adds to speech of the given power that seemed to have ended in the first frames.
func (c clip) revives(frames int, power float64) bool {
	last, faded, since := c[len(c)-1], c[frames-1], len(c)-frames
	switch {
	case last.power > max(power/fadingShare, 2*faded.power):
		return true
	case last.speech > fadingBelow: // a soft last word, such as "off", can be as faint as a pause
		return since >= hushFrames || last.power > fadingShare*faded.power
	case last.speech > startAbove:
		return !faded.voiced() || last.speech > c[len(c)-2].speech+recovery || since > longestFade
	default:
		return last.voiced() && since > 2*longestFade
	}
}

func (l *Listener) startDraft(h Hints) *draft {
	ctx, cancel := context.WithCancel(context.Background())
	e, t, c := l.ear.until(ctx), *l.turn, slices.Clone(l.tape)
	d := &draft{frames: len(c), cancel: cancel}
	d.work.Go(func() (err error) {
		d.turn, d.answer, err = e.read(ctx, t, c, h, func() (err error) {
			if e.judge != nil && ctx.Err() == nil {
				d.finished, err = e.judge.Finished(c.samples())
				d.judged = time.Now()
			}
			return err
		})
		return err
	})
	return d
}

func (t *turn) dropDraft() {
	if t.draft != nil {
		t.draft.cancel()
		t.draft = nil
	}
}

// read recognises and stamps the turn that fills c.
func (e *Ear) read(ctx context.Context, t turn, c clip, h Hints, afterStamp func() error) (turn Turn, answer bool, err error) {
	if t.overlong {
		return Turn{}, false, nil
	}
	if t.words != "" {
		h.Answers = nil
	}
	h.overSpeech = t.overSpeech
	turn, answer, err = e.understand(ctx, c.part(t.settled, len(c)), c.part(t.start-leadIn, len(c)), h, t.echoLikely, afterStamp)
	turn.Text = join(t.words, turn.Text)
	return turn, answer && t.words == "", err
}

// understand recognises the words in one clip while it stamps the voice in another.
// Any further work follows the stamp, which leaves recognition a core of its own.
func (e *Ear) understand(ctx context.Context, words, voice clip, h Hints, echoLikely bool, afterStamp func() error) (turn Turn, answer bool, err error) {
	turn.Stages.Began = time.Now()
	var stamping errgroup.Group
	stamping.Go(func() error {
		v, err := e.voiceOf(voice)
		turn.Stamp, turn.Own = h.Voices.attribute(v, echoLikely)
		turn.Stages.Stamped = time.Now()
		if err != nil || afterStamp == nil {
			return err
		}
		return afterStamp()
	})
	result, err := e.recognise(ctx, words, h, liveBeam)
	turn.Text, turn.unsure, turn.Stages.Recognised = result.Text, steer.Unsure(result.Reading), time.Now()
	if failed := stamping.Wait(); failed != nil {
		return Turn{}, false, failed
	}
	return turn, result.Answer, err
}
