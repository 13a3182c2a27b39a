package spoken

import "strings"

// Plain returns text without its markup and invisible characters. A word that is not in ASCII is folded.
func Plain(text string) string {
	var l Lexer
	for more := true; more; {
		more = l.Next(text, true)
	}
	var plain strings.Builder
	for i, t := range l.Tokens {
		if i > 0 && t.Spaced {
			plain.WriteByte(' ')
		}
		switch written := text[t.Start:t.End]; {
		case t.Shape == Mark:
			plain.WriteByte(t.Mark)
		case strings.ContainsFunc(written, func(r rune) bool { return r > 'z' || r == '<' || r == '&' }):
			plain.Write(l.Letters[t.From:t.To])
		default:
			plain.WriteString(written)
		}
	}
	return plain.String()
}
