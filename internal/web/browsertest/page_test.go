package browsertest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

//go:embed testdata/page.js
var pageScript string

// ask calls a function of page.js.
func ask[T any](function string, args ...string) chromedp.Action[T] {
	list, _ := json.Marshal(append([]string{}, args...))
	return chromedp.Evaluate[T](fmt.Sprintf("(() => {\n%s\nreturn %s(...%s)})()", pageScript, function, list), chromedp.EvalAwaitPromise)
}

// open goes to an address. Within the app that changes only the fragment, and loads nothing.
func (s *screen) open(url string) {
	s.t.Helper()
	if page, _, _ := strings.Cut(url, "#"); strings.HasPrefix(run(s, chromedp.Location()), page) {
		run(s, ask[chromedp.Void]("go", url))
	} else {
		run(s, chromedp.Navigate(url))
	}
}

func (s *screen) reload() {
	s.t.Helper()
	run(s, chromedp.Reload())
}

// text is what a person could read on the page.
func (s *screen) text() string {
	text, _ := attempt(s, ask[string]("text")) // there is none between two pages
	return text
}

func (s *screen) until(what string, holds func() bool) {
	s.t.Helper()
	if !eventually(holds) {
		s.t.Fatalf("the %s never %s. It shows:\n%s", s.name, what, s.text())
	}
}

func (s *screen) has(text string) bool {
	return strings.Contains(strings.ToLower(s.text()), strings.ToLower(text))
}

func (s *screen) shows(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		s.until(fmt.Sprintf("showed %q", text), func() bool { return s.has(text) })
	}
}

func (s *screen) hides(text string) {
	s.t.Helper()
	s.until(fmt.Sprintf("hid %q", text), func() bool { return !s.has(text) })
}

// click uses the mouse on the control whose name is, or else begins with, the label, once it is enabled and uncovered.
func (s *screen) click(label string) {
	s.t.Helper()
	s.until(fmt.Sprintf("offered %q", label), func() bool {
		at, _ := attempt(s, ask[*struct{ X, Y float64 }]("aim", label))
		if at == nil {
			return false
		}
		run(s, chromedp.MouseClickXY(at.X, at.Y))
		missed, _ := attempt(s, ask[bool]("missed")) // a click that loads another page did not miss
		return !missed
	})
}

// fill replaces what a field holds.
func (s *screen) fill(label, text string) {
	s.t.Helper()
	s.until(fmt.Sprintf("offered the field %q", label), func() bool {
		selected, _ := attempt(s, ask[bool]("selectField", label))
		return selected
	})
	call(s, input.InsertText, input.InsertTextParams{Text: text})
	s.until(fmt.Sprintf("held %q in %q", text, label), func() bool { return s.value(label) == text })
}

// value is what a field holds, a meter reads, or "true" or "false" for a switch.
func (s *screen) value(label string) string {
	s.t.Helper()
	return run(s, ask[string]("value", label))
}

func (s *screen) awaitSwitch(label string, on bool) {
	s.t.Helper()
	s.until(fmt.Sprintf("had %q at %v", label, on), func() bool { return s.value(label) == fmt.Sprint(on) })
}

func (s *screen) flip(label string, on bool) {
	s.t.Helper()
	s.awaitSwitch(label, !on)
	s.click(label)
	s.awaitSwitch(label, on)
}
