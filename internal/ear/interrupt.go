package ear

import "context"

const (
	partialEvery = 10 // frames
	partialSpan  = second * 8 / 5
	burstOver    = 2 // times the power of the loudest sound before: 3 dB
	burstFringe  = 5 // frames, for the soft sounds at either end of a word
)

// report emits the most recent words while the assistant is talking, so that they can interrupt it.
func (l *Listener) report(h Hints) error {
	t, now := l.turn, len(l.tape)
	if !h.Speaking || t.overlong || now < t.nextPartial || now-t.end >= partialEvery {
		return nil
	}
	t.nextPartial = now + partialEvery
	recent, echoLikely := l.tape.part(now-partialSpan, now), true
	if burst := l.tape[t.start:].burst(); burst != nil {
		recent, echoLikely = burst, false
	}
	turn, _, err := l.ear.understand(context.Background(), recent, recent, Hints{Name: h.Name, Voices: h.Voices, overEcho: !echoLikely}, echoLikely)
	// One syllable is too little to know its own voice by.
	mayBeEcho := echoLikely && now-t.start < 2*partialEvery && turn.Stamp.Accepted() == ""
	if turn.Text != "" && !mayBeEcho {
		l.emit(Partial, turn)
	}
	return err
}

// burst returns the recent sound that stands out over the speech before it, as a person's does over an echo.
func (c clip) burst() clip {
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
		return nil
	}
	return c.part(first-burstFringe, last+burstFringe+1)
}
