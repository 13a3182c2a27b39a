package wyoming

import (
	"sync"
	"time"
)

const (
	// How far a satellite's speaker is taken to run behind: aplay starts, and fills half a second, before it plays.
	playbackLag = 600 * time.Millisecond
	// How long the word of a satellite that reports the end of playback is waited for.
	reportTime = 10 * time.Second
	// More than the silence that the mouth leaves after a reply's last word.
	lastWordTime = 250 * time.Millisecond
)

// A playback knows until when a satellite may still be playing what the room counts as said.
// The satellite's own report can make that later, never earlier. It is safe for concurrent use.
type playback struct {
	mu         sync.Mutex
	sent       time.Time     // when speech last left the room's player
	behind     time.Duration // by more than playbackLag
	reports    bool          // the satellite has been known to say "played"
	unreported int           // runs of sound
	reported   time.Time
}

func (p *playback) end() time.Time {
	if p.reports && p.unreported > 0 {
		return p.sent.Add(reportTime)
	}
	if end := p.sent.Add(playbackLag + p.behind); end.After(p.reported) {
		return end
	}
	return p.reported
}

// begin starts a run of sound, which waits behind what is left of the last.
func (p *playback) begin(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now.Sub(p.sent) > reportTime {
		p.unreported = 0
	}
	p.behind, p.sent = max(0, p.sent.Add(playbackLag+p.behind).Sub(now)), now
	p.unreported++
}

func (p *playback) send(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sent = now
}

func (p *playback) played(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unreported > 0 && now.Sub(p.sent) < reportTime {
		p.reports, p.reported = true, now
		p.unreported--
	}
}

// heldUp takes it that a network which delayed the microphone's sound has delayed the speech as much.
func (p *playback) heldUp(captured, arrived time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if late := arrived.Sub(captured); late > jitterTime && captured.Before(p.end()) {
		p.behind = max(p.behind, late)
	}
}

// backdating is what to take off the times of a turn that began while the satellite was still playing,
// so that on the room's clock too it begins before the last word.
func (p *playback) backdating(began time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !began.Before(p.end()) {
		return 0
	}
	return max(0, began.Sub(p.sent)+lastWordTime)
}
