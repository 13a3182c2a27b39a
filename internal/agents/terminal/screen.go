package terminal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
)

var (
	promptSign = lazy.Regexp(`^[│┃]? ?[>❯›*]( |$)`)
	rule       = lazy.Regexp(`^[\s\x{2500}-\x{259f}]*$`)
	border     = lazy.Regexp(`^[╭╰─]─`)
	question   = lazy.Regexp(`(?i)^[\s│┃]*[>❯›●▶] *\d+[.)] |[(\[]y(es)?/no?[)\]]|` +
		`(enter|return) to (confirm|select|continue)`)
	// These are matched against text without its spaces.
	hint   = lazy.Regexp(`^(Try"[^"]*"|Typeyourmessageor@path/to/file|AskCodextodoanything)?$`)
	folded = lazy.Regexp(`(?i)^\[Pasted(text|content)[^\]]*\]$`)
)

// A prompt that scrolls shows only the end of a long text. This many bytes of it are enough to know it by.
const knownBy = 200

// A screen is what a terminal shows, read as an agent's prompt and what lies around it.
type screen struct {
	lines       []line
	first, past int // the lines of the lowest prompt; both 0 if there is none
}

func readScreen(captured string) screen {
	s := screen{lines: linesOf(captured)}
	for i, l := range slices.Backward(s.lines) {
		if promptSign().MatchString(l.text) {
			s.first, s.past = i, i+1
			break
		}
	}
	if s.first > 0 && isBorder(s.lines[s.first-1]) { // a box, which may hold blank lines
		if end := slices.IndexFunc(s.lines[s.past:], isBorder); end >= 0 {
			s.past += end
			return s
		}
	}
	for s.hasPrompt() && s.past < len(s.lines) && !rule().MatchString(s.lines[s.past].text) {
		s.past++
	}
	return s
}

func isBorder(l line) bool { return border().MatchString(l.text) }

// buriedSince reports that more has come below the prompt than a line or two of hints. What looks like the prompt
// may then be an earlier message of the same words, above a dialog of a kind that is not known.
func (s screen) buriedSince(before screen) bool { return s.footer() > before.footer()+2 }

func (s screen) footer() (lines int) {
	for _, l := range s.lines[s.past:] {
		if strings.TrimSpace(l.text) != "" {
			lines++
		}
	}
	return lines
}

func (s screen) hasPrompt() bool { return s.past > 0 }

// asks reports a menu or question in the prompt's place or below it. What is above it is history.
func (s screen) asks() bool { return asks(s.lines[s.first:]) }

func asks(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return question().MatchString(l.text) })
}

// ready reports a prompt that holds nothing but the host's own hint.
func (s screen) ready() bool {
	_, bright := s.draft()
	return s.hasPrompt() && hint().MatchString(bright)
}

// holds reports a prompt that holds the text and no more, with no question below.
func (s screen) holds(text string) bool {
	draft, _ := s.draft()
	text = squeeze(text)
	shown := draft == text || folded().MatchString(draft) || len(draft) >= knownBy && strings.HasSuffix(text, draft)
	return shown && s.hasPrompt() && !s.ready() && !asks(s.lines[s.past:])
}

// count says how often the text is anywhere on the screen.
func (s screen) count(text string) int {
	all, _ := squeezeLines(s.lines)
	return strings.Count(all, squeeze(text))
}

func (s screen) draft() (text, bright string) {
	if !s.hasPrompt() {
		return "", ""
	}
	lines := slices.Clone(s.lines[s.first:s.past])
	sign := len([]rune(promptSign().FindString(lines[0].text)))
	lines[0] = line{string([]rune(lines[0].text)[sign:]), string([]rune(lines[0].bright)[sign:])}
	return squeezeLines(lines)
}

func squeezeLines(lines []line) (text, bright string) {
	var t, b strings.Builder
	for _, l := range lines {
		t.WriteString(l.text)
		b.WriteString(l.bright)
	}
	return squeeze(t.String()), squeeze(b.String())
}

// squeeze drops what wrapping adds or takes away: spaces and the sides of a box.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '│' || r == '┃' {
			return -1
		}
		return r
	}, text)
}
