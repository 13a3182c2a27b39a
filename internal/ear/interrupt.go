package ear

import "context"

const (
	partialEvery = 10 // frames
	partialSpan  = second * 8 / 5
	burstOver    = 2 // times the power of the loudest sound before: 3 dB
	burstEnded   = 4 // frames after its last loud one
	burstFringe  = 5 // frames, for the soft sounds at either end of a word
)

// report emits the most recent words while the assistant is talking, so that they can interrupt it.
// It does so at intervals, and as soon as a sound that stood out has ended. A guess is reported too.
func (l *Listener) report(h Hints) error {
	t, now := l.turn, len(l.tape)
	if !h.Speaking || t.overlong || now-t.end >= partialEvery {
		return nil
	}
	burst, since := l.tape[t.start:].burst()
	if since != burstEnded && now < t.nextPartial {
		return nil
	}
	t.nextPartial = now + partialEvery
	recent, echoLikely := l.tape.part(now-partialSpan, now), true
	if burst != nil {
		recent, echoLikely = burst, false
	}
	h = Hints{Name: h.Name, Voices: h.Voices, overEcho: !echoLikely}
	turn, _, err := l.ear.understand(context.Background(), recent, recent, h, echoLikely, nil)
	if turn.Text != "" && !l.mayBeEcho(turn, echoLikely) {
		l.emit(Partial, turn)
	}
	return err
}

// mayBeEcho is true of one syllable, which is too little to know its own voice by.
func (l *Listener) mayBeEcho(turn Turn, echoLikely bool) bool {
	return echoLikely && len(l.tape)-l.turn.start < 2*partialEvery && turn.Stamp.Accepted() == ""
}

// burst returns the recent sound that stands out over the speech before it, as a person's does over an echo,
// and the frames since it last did.
func (c clip) burst() (burst clip, since int) {
	const history = second * 2 / 3
	start := max(history, len(c)-second)
	loudest := 0.0
	for _, f := range c.part(start-4*second, start) {
		loudest = max(loudest, f.power)
	}
	first, last := 0, 0
	for i := start; i < len(c); i++ {
		if c[i].power > burstOver*loudest {
			if last = i; first == 0 {
				first = i
			}
		}
	}
	if first == 0 {
		return nil, 0
	}
	return c.part(first-burstFringe, last+burstFringe+1), len(c) - 1 - last
}

// HearsSpeech reports whether the latest sound belongs to the speech of a turn.
func (l *Listener) HearsSpeech() bool { return l.Hearing() && l.turn.end == len(l.tape) }
