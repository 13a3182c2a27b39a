package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/house"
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
	times := delays(results, "Commands", turns, turn.understood)
	understood := count(turns, turn.understood)
	answered, enough := fmt.Sprintf("%d of %d", understood, len(turns)), results.verdict("all but one", understood >= len(turns)-1)
	if withPeer {
		peer := peerOnCommands()
		results.beside("A spoken command", "Pipecat", median(times), seconds(peer.Latency.P50/1e3), 2)
		results.beside("A spoken command, 90th percentile", "Pipecat", percentile(times, 90), seconds(peer.Latency.P90/1e3), 1)
		results.row("Commands understood and answered (Pipecat: any reply)", answered, fmt.Sprintf("Pipecat %d of %d", peer.Answered+peer.Early, peer.Turns), "", enough)
		results.note("The stages of Pipecat %s, in ms: %s", peer.Version, peer.Stages)
	} else {
		results.figure("A spoken command", median(times))
		results.figure("A spoken command, 90th percentile", percentile(times, 90))
		results.row("Commands understood and answered", answered, "", "", enough)
	}
	done := slices.DeleteFunc(slices.Clone(turns), func(t turn) bool { return !t.answered() })
	results.figure(fmt.Sprintf("The %d of them that were not asked to say more", len(done)), median(delays(&table{}, "Commands", done, turn.answered)))
	timeline(results, "a command", turns, turn.answered)
	return nil
}

// doubted holds when the voice was uncertain, so that the person was asked to say more.
func (t turn) doubted() bool { return strings.Contains(t.words(event.Said), "more words") }

// understood also counts the right command in a doubted voice, where asking for more is the right answer.
func (t turn) understood() bool {
	if !t.doubted() {
		return t.answered()
	}
	actions := benchParser().Understand(t.words(event.Heard), commands.Context{Room: "office"}).Actions
	return len(actions) == 1 && actions[0].Type == t.want
}

var benchParser = sync.OnceValue(func() *commands.Parser {
	return commands.New(must(house.Parse([]byte(houseFile))), commands.Options{})
})

func count(turns []turn, holds func(turn) bool) int {
	return len(slices.DeleteFunc(slices.Clone(turns), func(t turn) bool { return !holds(t) }))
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
		case t.doubted():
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
