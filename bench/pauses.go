package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/testkit"
)

const (
	shortestPause = 200 * time.Millisecond
	longestPause  = 800 * time.Millisecond
	// The peer's sentences are shared among so many processes. Sharing the cores can only make it wait longer.
	peerProcesses = 3
)

func benchPauses(results *table) error {
	home := plan{simulated: true}.openForBoth()
	defer home.Close()
	play := func(p person, c clip) turn { return home.turnOf(c, 0, must(home.afresh(p).Say(ctx, c.sound))) }

	sentences, early := pausedSentences(results), 0
	for _, c := range sentences {
		t := play(ada, c)
		if heard := t.all(event.Heard); len(heard) == 0 || heard[0].Time.Before(t.Began.Add(c.end)) {
			early++
			results.note("Ended early, or not heard: %s", c.text)
		}
	}
	what, count := fmt.Sprintf("Turns ended early, of %d sentences with pauses", len(sentences)), fmt.Sprint(early)
	if hasPeer(results) {
		theirs := peerEndsEarly(sentences)
		results.row(what, count, fmt.Sprint("Pipecat ", theirs), "", results.verdict("no more", early <= theirs))
	} else {
		results.row(what, count, "", "", "")
	}

	tries, halved, whole := 0, 0, 0
	for _, p := range []person{ada, ben} {
		first, second := trimmed(p.speaks("Turn off the lights,")), trimmed(p.speaks("in the kitchen."))
		for pause := shortestPause; pause <= 600*time.Millisecond; pause += 100 * time.Millisecond {
			acted := play(p, joined(p.name+": turn off the lights, in the kitchen", first, pause, second)).all(event.Acted)
			tries++
			if slices.ContainsFunc(acted, func(e event.Event) bool { return !slices.Equal(e.Action.TargetIDs(), []string{"light.kitchen"}) }) {
				halved++
			} else if len(acted) > 0 {
				whole++
			}
		}
	}
	results.row(fmt.Sprintf(`Acted on half of "...lights ... in the kitchen" (on the whole: %d)`, whole),
		fmt.Sprintf("%d of %d", halved, tries), "", "", results.verdict("none", halved == 0 && whole > 0))
	return nil
}

func peerEndsEarly(sentences []clip) (early int) {
	preparePeer()
	var group errgroup.Group
	runs := make([]peerRun, peerProcesses)
	for i := range runs {
		data := peerData(sentences[i*len(sentences)/peerProcesses : (i+1)*len(sentences)/peerProcesses])
		group.Go(func() (err error) {
			runs[i], err = runPeer(0, 0, data, "canned")
			return err
		})
	}
	check(group.Wait())
	for _, run := range runs {
		early += run.Early
	}
	return early
}

// pausedSentences have one pause put in, of each length in turn, or are read speech with a pause of its own.
func pausedSentences(results *table) (clips []clip) {
	for i, parts := range [][2]string{
		{"Set a timer for,", "twenty minutes."},
		{"I was wondering whether,", "it will rain tomorrow."},
		{"Add some bread and,", "two lemons to the list."},
		{"Could you turn on the,", "bedroom fan?"},
		{"Remind me at six,", "to water the plants."},
		{"What is the tallest mountain,", "in South America?"},
		{"Dim the living room light,", "to thirty percent."},
	} {
		for _, j := range []int{0, 1} {
			p, pause := []person{ada, ben}[j], shortestPause+time.Duration((i+3*j)%7)*100*time.Millisecond
			clips = append(clips, joined(p.name+": "+parts[0]+" "+parts[1], trimmed(p.speaks(parts[0])), pause, trimmed(p.speaks(parts[1]))))
		}
	}
	if !exists(shared("data", "speech", "librispeech-clean")) {
		results.note("There is no read speech in %s, so every pause is an inserted one.", shared("data", "speech"))
		return clips
	}
	readers := map[string]bool{}
	for _, row := range testkit.Manifest(machine, "speech") {
		if row.Set != "librispeech-clean" || row.Seconds > 6 || readers[row.Speaker] || len(readers) == 10 {
			continue
		}
		if c := newClip(row.File, "", must(audio.ReadFile(row.Path))); c.pause >= shortestPause && c.pause <= longestPause {
			readers[row.Speaker], c.text = true, fmt.Sprintf("%s (%v)", c.text, c.pause)
			clips = append(clips, c)
		}
	}
	return clips
}

func joined(text string, first []float32, pause time.Duration, second []float32) clip {
	edge := silence(100 * time.Millisecond)
	return newClip(fmt.Sprintf("%s (%v)", text, pause), "", slices.Concat(edge, first, silence(pause), second, edge))
}

// trimmed drops the silence around synthetic speech, so that a pause is as long as it says.
func trimmed(sound []float32) []float32 {
	audible := func(v float32) bool { return math.Abs(float64(v)) > 0.01 }
	sound = sound[max(0, slices.IndexFunc(sound, audible)):]
	for len(sound) > 0 && !audible(sound[len(sound)-1]) {
		sound = sound[:len(sound)-1]
	}
	return sound
}
