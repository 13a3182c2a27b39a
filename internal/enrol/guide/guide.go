// Package guide takes a person at a terminal through recording their voice and photographing their face.
// What it captures stays in memory.
package guide

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrSkipped means that the person chose to leave a step out.
var ErrSkipped = errors.New("skipped")

// A Guide asks on one terminal.
type Guide struct {
	out   io.Writer
	lines chan string
}

// New starts to read the terminal, until it closes or ctx ends.
func New(ctx context.Context, in io.Reader, out io.Writer) *Guide {
	g := &Guide{out: out, lines: make(chan string)}
	go func() {
		defer close(g.lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case g.lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return g
}

// Say writes a line.
func (g *Guide) Say(format string, args ...any) { _, _ = fmt.Fprintf(g.out, format+"\n", args...) }

// proceed waits for Enter. Typing anything else first, or closing the terminal's input, skips.
func (g *Guide) proceed(ctx context.Context, action string) error {
	_, _ = fmt.Fprintf(g.out, "  Press Enter to %s, or type s and Enter to skip this step: ", action)
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case line, open := <-g.lines:
		if !open || strings.TrimSpace(line) != "" {
			return ErrSkipped
		}
		return nil
	}
}
