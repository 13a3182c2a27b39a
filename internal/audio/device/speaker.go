package device

import "time"

// What waits in the system's buffer delays a reply, and is still heard after "stop".
const (
	playbackPeriod  = 20 * time.Millisecond
	playbackPeriods = 3
)

// A Speaker is an open output.
type Speaker struct{ *stream }

// OpenSpeaker plays what pull writes, at the given rate, until the device dies or is closed.
// Pull runs on the sound system's thread: it must be quick, and must not close the speaker.
func OpenSpeaker(name string, rate int, pull func(out []float32)) (*Speaker, error) {
	s, err := open(streamConfig{
		kind: Output, name: name, rate: rate, period: playbackPeriod, periods: playbackPeriods, exchange: pull,
	}, func() {})
	if err != nil {
		return nil, err
	}
	return &Speaker{s}, nil
}

// Rest says whether nothing is about to be played. Where that is harmless, a resting speaker does not pull.
func (s *Speaker) Rest(resting bool) {
	if s.served && s.idle.Swap(resting) != resting {
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
}
