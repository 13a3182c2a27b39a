package terminal

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestScreensAsHostsDrawThem(t *testing.T) {
	for captured, want := range map[string]string{
		"────\n\x1b[39m❯\u00a0\x1b[7m\n\x1b[0m────\n  ? for shortcuts":              "ready",
		"\x1b[1m›\x1b[0m \x1b[2mAny hint\x1b[0m\n\n  ? for shortcuts":               "ready",
		" > \x1b[7m \x1b[0;38;5;248m Type your message or @path/to/file\n\n footer": "ready",
		"❯ 1. an old message\n\nShall I? (y/n)\n────\n❯\n────":                      "ready",
		"❯ \x1b[38;5;2mgreen\n":                                 "draft",
		"❯ \x1b[38;2;2;2;2mdark\n":                              "draft",
		"────\n❯\n\n  further down\n────":                       "draft",
		"────\n❯ a quote:\n  >\n────":                           "draft",
		"❯ go\n\n Proceed?\n ❯ 1. Yes\n   2. No":                "asks",
		"› go\n\n  1. Yes\n› 2. No":                             "asks",
		" > go\n\n╭──╮\n│ ● 1. Allow once │\n│   2. No │\n╰──╯": "asks",
		"> \nOverwrite? [y/N]":                                  "asks",
		"────\n! \n────":                                        "none",
		"":                                                      "none",
	} {
		got := "none"
		switch s := readScreen(captured); {
		case s.asks():
			got = "asks"
		case s.ready():
			got = "ready"
		case s.hasPrompt():
			got = "draft"
		}
		if got != want {
			t.Errorf("%q: %s, want %s", captured, got, want)
		}
	}
}

func TestAnEarlierMessageIsNotTakenForThePrompt(t *testing.T) {
	const history = "❯ go on\n\nDone.\n────\n"
	before := readScreen(history + "❯\n────\nhints")
	if readScreen(history + "❯ go on\n────").buriedSince(before) {
		t.Error("the prompt was not known")
	}
	if !readScreen(history + "Update now?\n[ Yes ]\n[ No ]\n────").buriedSince(before) {
		t.Error("a dialog was overlooked")
	}
}

func TestAnyScreenCanBeRead(t *testing.T) {
	piece := rapid.SampledFrom([]string{"\n", "\r", "\x1b[", "\x1b[2m", "\x1b[7m", "38;", "m", "❯", " ", "──", "│", "a", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		if s := readScreen(strings.Join(rapid.SliceOf(piece).Draw(t, "screen"), "")); s.ready() && s.holds("a") {
			t.Fatal("both empty and not")
		}
	})
}

func TestTextIsOnlyAMessage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, err := plain(rapid.StringMatching(`[\s\x00\x1b\x{200b}]*[/!#@]?(?s:.*)`).Draw(t, "text"))
		if err == nil && (strings.ContainsAny(text[:1], "/!#? ") || strings.Contains(text, "@") ||
			strings.HasSuffix(text, `\`) || strings.ContainsFunc(text, unicode.IsControl)) {
			t.Fatalf("%q", text)
		}
	})
	for text, want := range map[string]string{"/clear": `"/clear"`, "Exit": `"Exit"`, "see @a.go": "see at a.go", "\n\x03": ""} {
		if got, _ := plain(text); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}
