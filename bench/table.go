package main

import (
	"fmt"
	"io"
	"slices"
	"time"
)

// A table prints results in Markdown as they come.
type table struct {
	out    io.Writer
	missed int
	notes  []string
}

func newTable(out io.Writer) *table {
	t := &table{out: out}
	t.row("What (the median, unless it says)", "Sotto", "Peer", "Ratio", "Target")
	t.row("---", "---", "---", "---", "---")
	return t
}

func (t *table) row(what, ours, peer, ratio, target string) {
	fmt.Fprintf(t.out, "| %-66s | %11s | %17s | %7s | %-24s |\n", what, ours, peer, ratio, target)
}

func (t *table) verdict(target string, met bool) string {
	if met {
		return target + ": met"
	}
	t.missed++
	return target + ": MISSED"
}

func (t *table) beside(what, peer string, ours, theirs time.Duration, times float64) {
	ratio := float64(theirs) / float64(ours)
	t.row(what, show(ours), peer+" "+show(theirs), fmt.Sprintf("%.2fx", ratio), t.verdict(fmt.Sprintf("%gx", times), ratio >= times))
}

func (t *table) under(what string, ours, limit time.Duration) {
	t.row(what, show(ours), "", "", t.verdict("under "+show(limit), ours < limit))
}

// figure is a row with no target.
func (t *table) figure(what string, ours time.Duration) { t.row(what, show(ours), "", "", "") }

// within holds a time to a multiple of Sotto's own in an easier setting.
func (t *table) within(what string, ours, easier time.Duration, times float64) {
	ratio := float64(ours) / float64(easier)
	t.row(what, show(ours), "against "+show(easier), fmt.Sprintf("%.2fx", ratio), t.verdict(fmt.Sprintf("at most %gx", times), ratio <= times))
}

// share holds a cost to a part of Pipecat's, which is zero if it was not run.
func (t *table) share(what, format string, ours, theirs, most float64) {
	if theirs == 0 {
		t.row(what, fmt.Sprintf(format, ours), "", "", "")
		return
	}
	t.row(what, fmt.Sprintf(format, ours), "Pipecat "+fmt.Sprintf(format, theirs), fmt.Sprintf("%.0f%%", 100*ours/theirs),
		t.verdict(fmt.Sprintf("at most %.0f%%", 100*most), ours <= most*theirs))
}

// note keeps a paragraph for below the table.
func (t *table) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
}

func (t *table) printNotes() {
	for _, note := range t.notes {
		fmt.Fprintf(t.out, "\n%s\n", note)
	}
}

func show(d time.Duration) string {
	if d.Abs() < time.Millisecond {
		return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
}
