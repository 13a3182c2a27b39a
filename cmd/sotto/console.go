package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A console prints results for people or, with --json, one JSON object a line.
type console struct {
	json     bool
	in       io.Reader
	out, err io.Writer
	mu       sync.Mutex
}

// print writes one result: record with --json, otherwise the formatted line.
func (c *console) print(record any, format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.json {
		encoder := json.NewEncoder(c.out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(record)
		return
	}
	_, _ = fmt.Fprintln(c.out, visible(fmt.Sprintf(format, args...)))
}

// note tells the person something that is no result, on standard error.
func (c *console) note(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = fmt.Fprintln(c.err, visible(fmt.Sprintf(format, args...)))
}

// visible spells out the characters that a terminal would obey or hide.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}
