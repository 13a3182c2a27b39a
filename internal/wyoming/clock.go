package wyoming

import "time"

const (
	jitterTime = 150 * time.Millisecond
	// Sound that stays late for this long, without catching up, was not held up: some of it is missing.
	catchUpTime = 300 * time.Millisecond
	// Two clocks may differ by one part in this many.
	driftParts = 500
)

// A captureClock dates a stream by its length, so that sound which the network held up keeps its age.
// The satellite's own timestamps are claims, and are not read.
type captureClock struct {
	captured  time.Time
	lateSince time.Time
	lateBy    time.Duration // as it was then
}

// date says when the end of a chunk was captured, and whether sound is missing before it.
func (c *captureClock) date(arrived time.Time, length time.Duration) (captured time.Time, gap bool) {
	gap = c.captured.IsZero()
	c.captured = c.captured.Add(length + length/driftParts)
	switch late := arrived.Sub(c.captured); {
	case gap || late < 0:
		*c = captureClock{captured: arrived}
	case late < jitterTime:
		c.lateSince = time.Time{}
	case c.lateSince.IsZero() || (late-c.lateBy).Abs() > jitterTime:
		c.lateSince, c.lateBy = arrived, late
	case arrived.Sub(c.lateSince) >= catchUpTime:
		*c, gap = captureClock{captured: arrived}, true
	}
	return c.captured, gap
}
