package dictation_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/tools/dictation"
)

func TestASummaryIsShortProse(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "",
		"```go\nfunc main() {}\n":          "",
		"Done. All 42 tests pass. Next, I": "Done. All 42 tests pass.",
		"## Summary\r\n\r\n**Fixed** the crash in `src/cart.go:12`:\r\n- it's in [the log](https://example.com/a)\r\n- more": "Fixed the crash in a file. it's in the log.",
		"I ran `go test -run Cart` and opened https://example.com/pull/7.":                                                   "I ran some code and opened a link.",
		"Changed a.go, b.go, ~/c/d. Shall I push? ✅":                                                                         "Changed a file. Shall I push?",
		"The key is sk-live-4eC39HqLyjWDarjtT1zdp7dc.":                                                                       "The key is some code.",
		"| a | b |\n|---|---|\n\x1b[1mReady\x1b[0m <b>now</b>":                                                               "Ready now.",
		strings.Repeat("word ", 50):                                                                                          strings.Repeat("word ", 29) + "word, and so on.",
	} {
		if got := dictation.Summary(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestNoMarkupIsEverSaid(t *testing.T) {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"`", "```", "\n", " ", "fixed ", ". ", "**", "/etc/passwd", "http://a.b", "<", "#"}))
	rapid.Check(t, func(t *rapid.T) {
		got := dictation.Summary(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		if strings.ContainsAny(got, "`*#<>\\\n\x1b") || strings.Contains(got, "/etc") || strings.Contains(got, "://") || len(strings.Fields(got)) > 63 {
			t.Fatalf("said %q", got)
		}
	})
}
