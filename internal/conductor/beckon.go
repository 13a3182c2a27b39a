package conductor

import "time"

// Beckon stands for the bare name, called by nobody in particular: one request may follow without it.
// It says nothing of who speaks or what they may do.
func (c *Conductor) Beckon(now time.Time) {
	if c.Microphone != Off && c.awaited == nil {
		c.followUp = followUp{opened: now, anyone: true}
	}
}
