package ear

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"
)

const (
	compareEvery = second / 2
	shortestSide = second * 2 / 5 // of speech on either side of a change of voice
	lookBack     = second * 5 / 2
	loudStep     = 7.0 // dB
	stillMember  = 0.3 // the score of half a second that holds a member's voice under another
	cueWeight    = 0.1 // what a clear pause or step in level adds to the evidence for one place over another
)

// separate looks for a place where another voice took over, and makes it the start of a new turn.
// While speech goes on it tries the likeliest place in each stretch; at a pause, any likely place left.
func (l *Listener) separate(h Hints) error {
	t := l.turn
	from, to, leastCue := max(t.compared, t.start+shortestSide, t.settled), t.end-second, 0.0
	if l.dueGuess() {
		to, leastCue = t.end-shortestSide, 1
	} else if to-from < compareEvery {
		return nil
	}
	if !l.ear.CanStamp() || to <= from {
		return nil
	}
	if leastCue == 0 {
		t.compared = to
	}
	if lifted, err := l.liftBrief(from, to, h); lifted || err != nil {
		return err
	}
	speech := l.tape[:t.end]
	places := speech.likelyChanges(t.start, from, to, leastCue)
	if len(places) == 0 {
		return nil
	}
	// Where one voice stands out, its ends are far more exact than a cue. A pause leaves time to try one place only.
	edges, atPause := speech.edges(max(t.start, t.settled)), leastCue > 0
	if i := slices.IndexFunc(edges, func(edge int) bool {
		return from-compareEvery <= edge && edge <= to && (!atPause || nearby(edge, places[0], shortestSide))
	}); i >= 0 {
		if atPause && l.isLastSyllable(edges[i], h) {
			return nil
		}
		evidence, err := l.change(edges[i], lookBack, h.Voices)
		if err == nil && evidence+edgeEvidence > 0 {
			if atPause && evidence <= 0 {
				if same, err := l.trailsOff(edges[i], h); same || err != nil {
					return err
				}
			}
			return l.cutAtEdge(edges[i], h)
		} else if err != nil || atPause {
			return err
		}
	}
	if evidence, err := l.change(places[0], lookBack, h.Voices); evidence <= 0 || err != nil {
		return err
	}
	if i := slices.IndexFunc(edges, func(edge int) bool { return nearby(edge, places[0], second) }); i >= 0 {
		if edges[i] > to {
			t.secondVoice = true // the near voice may only have paused, which the next stretch will tell
			return nil
		}
		return l.cutAtEdge(edges[i], h)
	}
	return l.cutNear(places[0], h)
}

// isLastSyllable reports that all that follows a step in level, up to a pause, is a softer moment with no gap before it.
// So little of a fading word is often unlike its own speaker. An answer gets no such benefit of the doubt.
func (l *Listener) isLastSyllable(edge int, h Hints) bool {
	start, rest, seam := l.tape[l.turn.start:edge], l.tape[edge:l.turn.end], l.tape.part(edge-fringe, edge+fringe)
	return len(h.Answers) == 0 && len(rest) < second/2 && rest.power() < start.power() && seam.voiced() == len(seam)
}

// trailsOff reports that the rest of a turn after a step in level is softer, and still like the member who began it.
// An answer gets no such benefit of the doubt, since one that holds a second voice is not consent.
func (l *Listener) trailsOff(edge int, h Hints) (bool, error) {
	start, rest := l.tape[l.turn.start:edge], l.tape[edge:].speech()
	if len(h.Voices.Members) == 0 || len(h.Answers) > 0 || rest.power() > start.power() {
		return false, nil
	}
	after, err := l.ear.voiceOf(rest)
	if err != nil || h.Voices.Stamp(after).Score <= stillMember {
		return false, err
	}
	before, err := l.ear.voiceOf(start)
	return err == nil && h.Voices.sameMember(before, after), err
}

// sameMember reports that two voices are both somewhat like one member, and most like the same one.
func (g Gallery) sameMember(a, b Voice) bool {
	first, second := g.Stamp(a), g.Stamp(b)
	return first.Member == second.Member && min(first.Score, second.Score) > stillMember
}

// cutAtEdge cuts where the level steps, unless a member only dropped their voice there, as at the end of a sentence.
func (l *Listener) cutAtEdge(edge int, h Hints) error {
	before, after := l.tape.part(edge-second/2, edge), l.tape.part(edge, edge+second/2)
	if len(h.Voices.Members) == 0 || after.power() > before.power() {
		return l.cut(edge, h)
	}
	voice, err := l.ear.voiceOf(after)
	if err != nil {
		return err
	}
	if h.Voices.Stamp(voice).Score > stillMember {
		return l.cutNear(min(edge+second/2, l.turn.end-shortestSide), h)
	}
	return l.cut(edge, h)
}

// cutNear cuts at the best place around one that passed, since a place near the true one passes too.
func (l *Listener) cutNear(passed int, h Hints) error {
	t, speech := l.turn, l.tape[:l.turn.end]
	best, most := passed, math.Inf(-1)
	places := speech.likelyChanges(t.start, max(passed-second, t.start+shortestSide, t.settled), min(passed+second, t.end-shortestSide), 0)
	for _, place := range places[:min(4, len(places))] {
		evidence, err := l.change(place, second, h.Voices)
		if err != nil {
			return err
		}
		if evidence += cueWeight * speech.cue(t.start, place); evidence > most {
			best, most = place, evidence
		}
	}
	return l.cut(best, h)
}

// likelyChanges lists the places between from and to where the cue peaks, strongest first.
func (c clip) likelyChanges(start, from, to int, leastCue float64) (places []int) {
	const apart = 6
	cues := map[int]float64{}
	for place := from; place < to; place++ {
		if cue := c.cue(start, place); cue >= leastCue {
			cues[place] = cue
		}
	}
	ranked := slices.Sorted(maps.Keys(cues))
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(cues[b], cues[a]) })
	for _, place := range ranked {
		if !slices.ContainsFunc(places, func(other int) bool { return nearby(place, other, apart) }) {
			places = append(places, place)
		}
	}
	return places
}

func nearby(a, b, frames int) bool { return max(a-b, b-a) < frames }

// cue says how much a place looks like a change of voice without hearing the voices:
// a pause and a step in level each give about 1.
func (c clip) cue(start, place int) float64 {
	around := c.part(place-2, place+2)
	before, after := c.part(max(start, place-second*2/3), place), c.part(place, place+second*2/3)
	dip := decibels(min(before.power(), after.power()), c.part(place-1, place+1).power())
	return float64(len(around)-around.voiced())/3 + min(2, levelStep(before, after)/loudStep) + max(0, min(dip, 20))/60
}

// levelStep is the difference between the loudness of two stretches of speech.
func levelStep(a, b clip) float64 {
	a, b = a.speech(), b.speech()
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return math.Abs(decibels(a.power(), b.power()))
}

func decibels(power, reference float64) float64 {
	const least = 1e-12
	return 10 * math.Log10((power+least)/(reference+least))
}

// change weighs the voices on either side of a place. Above zero, they are two.
func (l *Listener) change(place, reach int, g Gallery) (evidence float64, err error) {
	before := l.tape.part(max(l.turn.start-fringe, place-3*reach), place).speech()
	before = before.part(len(before)-reach, len(before))
	after := l.tape.part(place, l.turn.end+fringe).speech().part(0, reach)
	if min(len(before), len(after)) < shortestSide {
		return -1, nil
	}
	a, err := l.ear.voiceOf(before)
	if err != nil {
		return 0, err
	}
	b, err := l.ear.voiceOf(after)
	return g.contrast(a, b, levelStep(before, after)), err
}

// contrast is above zero when a and b are surely two voices. A profile is a far steadier
// reference than a second of speech, so a known voice on one side, or on both, settles it.
func (g Gallery) contrast(a, b Voice, step float64) float64 {
	// One voice is less like itself in short stretches, and seldom jumps in level.
	leeway := func(speech time.Duration) float64 {
		return 0.3*min(0, speech.Seconds()-1) + 0.1*max(0, min(1, step/loudStep-0.5))
	}
	evidence := 0.08 + leeway(min(a.Speech, b.Speech)) - a.Embedding.Similarity(b.Embedding)
	for _, profile := range append(slices.Collect(maps.Values(g.Members)), g.Own) {
		known, other := a, b
		if profile.Score(b.Embedding) > profile.Score(a.Embedding) {
			known, other = b, a
		}
		high, low := profile.Score(known.Embedding), profile.Score(other.Embedding)
		if low >= g.Cuts.At(other.Speech).Accept {
			return -1
		}
		if high >= g.Cuts.At(known.Speech).Accept {
			evidence = max(evidence, min(0.22, high*0.4)+leeway(other.Speech)-low)
		}
	}
	return evidence
}

// cut ends the turn at a place, and starts another there.
func (l *Listener) cut(place int, h Hints) error {
	t := l.turn
	// The louder voice keeps a little more, since its soft sounds are as quiet as the other.
	spill, early := 0, 0
	if before, after := l.tape.part(place-second/2, place), l.tape.part(place, place+second/2); levelStep(before, after) > loudStep/2 {
		if spill = nearTail; after.power() > before.power() {
			spill, early = 0, nearLead
		}
	}
	t.overSpeech = t.overSpeech || spill > 0
	first, answer, err := l.ear.read(context.Background(), *t, l.tape.part(0, place+spill), h, nil)
	if err == nil && spill > 0 && !answer && !first.Own && t.words == "" && !t.overlong {
		first.Text, err = l.ear.reread(l.tape.part(0, place+rereadTail), first.Text, h, liveBeam)
	}
	if err != nil {
		return err
	}
	from, to := l.tape[place:].span()
	rest, err := l.ear.voiceOf(l.tape[place:].speech())
	if err != nil {
		return err
	}
	_, ownFollows := h.Voices.attribute(rest, h.Speaking)
	_, t.end = l.tape[:place].span()
	t.secondVoice = t.secondVoice || !ownFollows
	l.finish(first)
	l.drop(place - early)
	l.begin(&turn{start: early + from, end: early + to, secondVoice: !first.Own, overSpeech: early > 0, echoLikely: h.Speaking})
	return nil
}
