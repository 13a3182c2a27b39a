package ear

import "github.com/sotto/sotto/internal/ear/steer"

const (
	longestBrief = second * 5 / 4
	briefScore   = 0.25 // of a member's word or two under another voice,
	briefLead    = 0.2  // and by how much it must beat the speech around it
)

// liftBrief cuts out a member's word or two that ended between from and to, with quieter speech on both sides.
// So little speech cannot show a change of voice alone. It must also be a command, and the rest no member's.
func (l *Listener) liftBrief(from, to int, h Hints) (lifted bool, err error) {
	start := max(l.turn.start, l.turn.settled)
	speech := l.tape[:l.turn.end]
	edges := speech.edges(start)
	if h.Grammar == nil || len(h.Voices.Members) == 0 || len(edges) < 2 {
		return false, nil
	}
	rise, fall := edges[0], edges[1]
	if fall-rise > longestBrief || fall < from || fall > to {
		return false, nil
	}
	voice, err := l.ear.voiceOf(speech.part(rise-nearLead, fall+nearTail))
	score := h.Voices.Stamp(voice).Score
	if err != nil || score < briefScore {
		return false, err
	}
	// Each side is judged alone, so that a soft "don't" is not lost in the other.
	sides := []clip{speech.part(max(start, rise-second), rise), speech.part(fall+fringe, fall+second)}
	for _, side := range sides {
		if voice, err = l.ear.voiceOf(side.speech()); err != nil || h.Voices.Stamp(voice).Score > min(briefScore, score-briefLead) {
			return false, err
		}
	}
	if command, err := l.ear.commandIn(speech, rise, fall, h, liveBeam); command == "" || steer.IsStray(command, h.Phrases) {
		return false, err
	}
	passed := l.passed
	if err := l.cut(rise, h); err != nil {
		return false, err
	}
	return true, l.cut(fall-(l.passed-passed), h)
}
