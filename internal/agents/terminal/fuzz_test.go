package terminal

import (
	"testing"
)

func FuzzScreen(f *testing.F) {
	f.Add("╭──╮\n│ > \x1b[7mT\x1b[0;2mry \"a\"\x1b[0m │\n╰──╯\n", "a")
	f.Add("history\r\n❯ run the tests\n\n  ? for shortcuts", "run the tests")
	f.Fuzz(func(t *testing.T, captured, text string) {
		s := readScreen(captured)
		if (s.ready() || s.holds(text)) && !s.hasPrompt() || s.ready() && s.holds(text) || s.buriedSince(s) {
			t.Errorf("%q is misread", captured)
		}
		if asked := readScreen(captured + "\x07\x1b\\\n\nGo on? (y/n)"); !asked.asks() {
			t.Errorf("a question below %q is missed", captured)
		}
	})
}
