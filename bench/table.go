package main

import (
	"fmt"
	"io"
	"time"
)

// A table prints results in Markdown as they come.
type table struct {
	out    io.Writer
	missed int
}

func newTable(out io.Writer) *table {
	t := &table{out: out}
	t.row("Median of", "Sotto", "Peer", "Ratio", "Target")
	t.row("---", "---", "---", "---", "---")
	return t
}

func (t *table) row(what, ours, peer, ratio, target string) {
	fmt.Fprintf(t.out, "| %-52s | %9s | %17s | %16s | %-24s |\n", what, ours, peer, ratio, target)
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
	t.row(what, show(ours), peer+" "+show(theirs), fmt.Sprintf("%.1fx", ratio), t.verdict(fmt.Sprintf("%gx", times), ratio >= times))
}

func (t *table) under(what string, ours, limit time.Duration) {
	t.row(what, show(ours), "", "", t.verdict("under "+show(limit), ours < limit))
}

func show(d time.Duration) string {
	if d < time.Millisecond {
		return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
}
