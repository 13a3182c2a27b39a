package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/event"
)

// stagesOf tells how long after the end of speech each stage of a turn ended.
func stagesOf(t turn) map[string]time.Duration {
	stages, ended := map[string]time.Duration{}, t.Began.Add(t.end)
	if said := t.all(event.Said); len(said) > 0 {
		for stage, ms := range said[0].Stages.Milliseconds() {
			stages[stage] = (said[0].Stages.Since.Sub(ended) + time.Duration(ms)*time.Millisecond).Round(time.Millisecond)
		}
	}
	return stages
}

// timeline notes the median end of each stage, and how far the assistant's own latency_ms is from the benchmark's.
func timeline(results *table, what string, turns []turn, answered func(turn) bool) {
	ends := map[string][]time.Duration{}
	var short []time.Duration
	for _, t := range turns {
		if !answered(t) || t.delay() < 0 {
			continue
		}
		for stage, at := range stagesOf(t) {
			ends[stage] = append(ends[stage], at)
		}
		ends["first audio"] = append(ends["first audio"], t.delay())
		short = append(short, t.delay()-t.all(event.Said)[0].Latency)
	}
	lines := ""
	for _, stage := range slices.SortedFunc(maps.Keys(ends), func(a, b string) int { return cmp.Compare(median(ends[a]), median(ends[b])) }) {
		lines += fmt.Sprintf("\n%7d ms  %s", median(ends[stage]).Milliseconds(), stage)
	}
	results.note("The timeline of %s, in medians from the end of speech:\n%s\n\nThe delay less the `latency_ms` that Sotto reports: median %d ms, from %d to %d ms.",
		what, lines, median(short).Milliseconds(), slices.Min(short).Milliseconds(), slices.Max(short).Milliseconds())
}
