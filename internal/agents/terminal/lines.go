package terminal

import (
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
)

// A line is one row of a screen.
type line struct {
	text   string
	bright string // the same, rune for rune, with spaces for faint text, which is how hosts draw hints
}

// token matches a change of style, a hyperlink, or one character.
var token = lazy.Regexp(`\x1b\[([0-9;:]*)m|\x1b\][^\x1b\a]*(?:\x1b\\|\a)|(?s:.)`)

type style struct{ faint, inverse bool }

func (s *style) apply(parameters string) {
	codes := strings.Split(parameters, ";")
	for i := 0; i < len(codes); i++ {
		switch codes[i] {
		case "", "0":
			*s = style{}
		case "2", "22":
			s.faint = codes[i] == "2"
		case "7", "27":
			s.inverse = codes[i] == "7"
		case "38", "48", "58": // a colour, whose numbers are not styles
			if i += 2; i < len(codes) && codes[i-1] == "2" {
				i += 2
			}
		}
	}
}

func linesOf(captured string) (lines []line) {
	var text, bright []rune
	var now, last style
	for _, t := range token().FindAllStringSubmatch(strings.ReplaceAll(captured, "\r\n", "\n")+"\n", -1) {
		switch r := []rune(t[0])[0]; {
		case strings.HasPrefix(t[0], "\x1b["):
			now.apply(t[1])
		case r == '\n', r == '\r':
			lines = append(lines, line{string(text), string(bright)})
			text, bright, last = nil, nil, style{}
		case !unicode.IsControl(r):
			if unicode.IsSpace(r) {
				r = ' '
			}
			text = append(text, r)
			if now.faint {
				if last.inverse { // a cursor drawn over the hint's first letter
					bright[len(bright)-1] = ' '
				}
				r = ' '
			}
			bright, last = append(bright, r), now
		}
	}
	return lines
}
