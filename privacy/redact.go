package privacy

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// redact rewrites the text that is still held, for an audience that may not hear all of it.
func (s *Stream) redact(text string, a Audience) (say, undelivered string, withheld bool) {
	from, end := s.offset(), s.cut(text, a)
	var sent, failed strings.Builder
	sent.Grow(end - from + 64)
	failed.Grow(end - from + 96)
	pointed := true // whether every stand-in has already said where its value went
	next := from
	for _, finding := range s.scanner.Findings {
		t := treatments[s.scanner.Resolve(finding.Kind)]
		if finding.End <= from || finding.Start >= end || a.MayHear(t.level) {
			continue
		}
		// A finding that overlaps the last one only widens it.
		if finding.Start >= next {
			before := strings.TrimSuffix(text[next:finding.Start], `\`) // Markdown's \$5
			sent.WriteString(before)
			failed.WriteString(before)
			switch {
			case finding.Predicate:
				sent.WriteString(At(s.guard.pointer))
				failed.WriteString("private")
			case finding.Leading:
				t.standIn = strings.ToUpper(t.standIn[:1]) + t.standIn[1:]
				fallthrough
			default:
				sent.WriteString(t.standIn)
				failed.WriteString(t.standIn)
				pointed = false
			}
		}
		next, withheld = max(next, finding.End), true
	}
	rest := text[min(next, end):end]
	sent.WriteString(rest)
	failed.WriteString(rest)

	line, apology := s.guard.closing("the details")
	switch {
	case end == len(text) && pointed:
		return sent.String(), appendLine(failed.String(), apology), withheld
	case end < len(text) && !withheld:
		line, apology = s.guard.Withheld()
	}
	return appendLine(sent.String(), line), appendLine(failed.String(), apology), true
}

// cut is the offset from which nothing is spoken. A secret takes with it all that was still held.
func (s *Stream) cut(text string, a Audience) int {
	if s.Level() == Secret {
		return s.offset()
	}
	for i := s.released; i < len(s.floors); i++ {
		if !a.MayHear(s.floors[i]) {
			return s.scanner.Sentences[i].Start
		}
	}
	return len(text)
}

// appendLine adds a sentence to text, which may have stopped without punctuation or a space.
func appendLine(text, line string) string {
	last, _ := utf8.DecodeLastRuneInString(text)
	switch {
	case text == "" || unicode.IsSpace(last):
		return text + line
	case strings.ContainsRune(".!?…", last):
		return text + " " + line
	}
	return text + ". " + line
}
