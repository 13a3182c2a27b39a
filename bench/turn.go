package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/event"
)

// commandHalves are the recordings or, without them, the same words in a synthetic voice.
var commandHalves = sync.OnceValue(func() (halves [2][]clip) {
	for i, script := range recordedHalves {
		if hasRecordings() {
			halves[i] = recordings(script)
			continue
		}
		for _, line := range script {
			halves[i] = append(halves[i], ada.says(strings.ReplaceAll(line[0], "-", " ")+".", line[1]))
		}
	}
	return halves
})

// peerOnCommands is the run with a fixed reply, which also gives the peer's footprint.
var peerOnCommands = sync.OnceValue(func() peerRun {
	preparePeer()
	halves := commandHalves()
	return must(runPeer(idleTime, giveUpTime, peerData(slices.Concat(halves[1], halves[0])), "canned"))
})

func benchTurn(results *table) error {
	wanted := must(regexp.Compile(*only))
	halves, withPeer := commandHalves(), hasPeer(results)
	if !hasRecordings() {
		results.note("There is no %s, so the commands are synthetic speech.", shared("data", "speech", "home-commands"))
	}
	if !hasFaces() {
		results.note("There are no photos or no face models, so there is no camera, and authority is by key.")
	}
	var turns []turn
	for i, half := range halves {
		if withPeer {
			peerOnCommands().mark(half)
		}
		if half = slices.DeleteFunc(slices.Clone(half), func(c clip) bool { return !wanted.MatchString(c.text) }); len(half) > 0 {
			others := halves[1-i]
			turns = append(turns, playCommands(ada, sounds(others), others[len(others)-2], half)...)
		}
	}
	times := delays(results, "Commands", turns, turn.answered)
	right := len(slices.DeleteFunc(slices.Clone(turns), func(t turn) bool { return !t.answered() }))
	count, enough := fmt.Sprintf("%d of %d", right, len(turns)), results.verdict("all but one", right >= len(turns)-1)
	if withPeer {
		peer := peerOnCommands()
		results.beside("A spoken command", "Pipecat", median(times), seconds(peer.Latency.P50/1e3), 2)
		results.beside("A spoken command, 90th percentile", "Pipecat", percentile(times, 90), seconds(peer.Latency.P90/1e3), 1)
		results.row("Commands rightly answered (Pipecat: any reply)", count, fmt.Sprintf("Pipecat %d of %d", peer.Answered+peer.Early, peer.Turns), "", enough)
		results.note("The stages of Pipecat %s, in ms: %s", peer.Version, peer.Stages)
	} else {
		results.figure("A spoken command", median(times))
		results.figure("A spoken command, 90th percentile", percentile(times, 90))
		results.row("Commands rightly answered", count, "", "", enough)
	}
	timeline(results, "a command", turns, turn.answered)
	return nil
}

// benchUntuned plays other commands in two other voices.
func benchUntuned(results *table) error {
	var turns []turn
	for i, p := range []person{ada, ben} {
		half := untuned[i*len(untuned)/2:][:len(untuned)/2]
		turns = append(turns, playCommands(p, p.enrolment(), p.says("What time is it?", ""), p.saysAll(half))...)
	}
	times := delays(results, "Commands kept out of tuning", turns, turn.answered)
	results.figure(fmt.Sprintf("A command kept out of tuning (%d of %d answered)", len(times), len(turns)), median(times))
	return nil
}

func playCommands(p person, enrolment [][]float32, warmUp clip, clips []clip) []turn {
	home := plan{simulated: *simulated}.open()
	defer home.Close()
	home.enrol(p, enrolment)
	return home.play(p, warmUp, clips)
}

// delays returns those of the turns that were answered, and notes what became of the others.
func delays(results *table, what string, turns []turn, answered func(turn) bool) (times []time.Duration) {
	var doubted, others string
	for _, t := range turns {
		switch {
		case answered(t) && t.delay() < 0:
			results.note("Rightly answered before its mark and so, as for the peer, not timed: %q", t.text)
		case answered(t):
			times = append(times, t.delay())
		case strings.Contains(t.words(event.Said), "more words"):
			doubted += fmt.Sprintf("\n- %q, after %s", t.text, show(t.delay()))
		default:
			others += fmt.Sprint("\n- ", t)
		}
	}
	if doubted != "" {
		results.note("%s, asked to say more, and not counted:%s", what, doubted)
	}
	if others != "" {
		results.note("%s, not answered:%s", what, others)
	}
	if len(times) == 0 {
		machine.Fatalf("%s: none was answered", what)
	}
	return times
}
