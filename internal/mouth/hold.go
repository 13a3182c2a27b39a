package mouth

import (
	"slices"
	"time"
)

const holdFade = 12 * time.Millisecond // so that a hold makes no click

// Current returns the ID of the reply that is being played or is next, and 0 if there is none.
func (m *Mouth) Current() int {
	if !m.Busy() {
		return 0
	}
	return m.queue[0].ID
}

// Hold pauses a reply that is sounding, for at most the given time, and reports whether it did.
// The reply is judged, and can be stopped, as if it were playing.
func (m *Mouth) Hold(id int, limit time.Duration) bool {
	if m.Voice == nil || !m.Sounding() || m.Current() != id {
		return false
	}
	return m.Player.hold(samplesIn(limit, m.Voice.Rate()), samplesIn(holdFade, m.Voice.Rate()))
}

// Resume ends a hold early, once the room has been judged again.
func (m *Mouth) Resume() {
	m.Rejudge()
	m.Player.resume()
}

// playTime is a clock that stands still during holds.
func (m *Mouth) playTime(now time.Time) time.Time {
	if m.Voice == nil {
		return now
	}
	return now.Add(-time.Duration(float64(m.Player.heldFor()) / float64(m.Voice.Rate()) * float64(time.Second)))
}

// A pause is a hold as the player counts it, in samples. It runs out by itself, so nothing can leave a speaker silent.
type pause struct {
	left   int
	fading []float32 // a copy of the next sound, which is played again afterwards
	fade   int
	rising int // of the fade back in
}

// hold refuses when only silence is left, since an answer may begin as soon as a question's last word is over.
func (p *Player) hold(limit, fade int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	sounds := func(q queued) bool { return slices.ContainsFunc(q.samples, func(v float32) bool { return v != 0 }) }
	if p.pause.left > 0 || !slices.ContainsFunc(p.queue, sounds) {
		return false
	}
	var fading []float32
	for _, q := range p.queue {
		if q.mark != nil {
			break
		}
		fading = append(fading, q.samples[:min(len(q.samples), fade-len(fading))]...)
	}
	for i := range fading {
		fading[i] *= 1 - float32(i+1)/float32(len(fading))
	}
	p.pause = pause{left: limit, fading: fading, fade: fade, rising: fade}
	return true
}

func (p *Player) resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pause.left = min(p.pause.left, len(p.pause.fading))
}

// heldFor counts the samples of all holds so far.
func (p *Player) heldFor() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.held
}

// fill writes what is left of the pause, and returns its length.
func (p *pause) fill(out []float32) int {
	out = out[:min(len(out), p.left)]
	clear(out)
	p.fading, p.left = p.fading[copy(out, p.fading):], p.left-len(out)
	return len(out)
}

func (p *pause) fadeIn(sound []float32) {
	for i := range min(len(sound), p.rising) {
		p.rising--
		sound[i] *= 1 - float32(p.rising)/float32(p.fade)
	}
}
