package spoken

import (
	"bytes"
	"strings"
	"sync"

	"github.com/sotto/sotto/privacy/internal/lexicon"
)

const (
	maxWordBytes    = 24 // no entry of the lexicon is longer
	maxPhraseTokens = 6
)

type entry struct {
	class      lexicon.Class
	phrase     bool
	endsPhrase bool
}

type ending struct {
	letters []byte
	class   lexicon.Class
}

// A dictionary holds words and phrases by their letters, and word endings by their last byte.
type dictionary struct {
	entries map[string]entry
	endings [256][]ending
}

var compiled = sync.OnceValue(func() *dictionary { return compile(lexicon.Lists()) })

func compile(lists []lexicon.List) *dictionary {
	entries, endings := map[string]entry{}, [256][]ending{}
	add := func(text string, class lexicon.Class) {
		key := Letters(text)
		if text[0] == '-' {
			endings[key[len(key)-1]] = append(endings[key[len(key)-1]], ending{[]byte(key), class})
			return
		}
		gap := strings.LastIndexByte(text, '_')
		e := entries[key]
		entries[key] = entry{e.class | class, e.phrase || gap > 0, e.endsPhrase}
		if gap > 0 {
			key = Letters(text[gap:])
			e = entries[key]
			e.endsPhrase = true
			entries[key] = e
		}
	}
	for _, list := range lists {
		for text := range strings.FieldsSeq(list.Words) {
			add(text, list.Class)
			if strings.HasSuffix(text, "+") {
				add(text+"s", list.Class)
			}
		}
	}
	return &dictionary{entries, endings}
}

// Text returns the letters and digits of a token.
func (l *Lexer) Text(t *Token) []byte { return l.Letters[t.From:t.To] }

// classify looks up the token that has just ended.
func (l *Lexer) classify() {
	l.mend()
	t := &l.Tokens[len(l.Tokens)-1]
	if t.Shape == Number {
		return
	}
	text := l.Text(t)
	e, known := compiled().entries[string(text)]
	t.Class = e.class
	switch {
	case e.endsPhrase:
		l.joinPhrase()
	case known:
	case t.Shape == Mixed:
		l.unmix(t)
	default:
		for _, end := range compiled().endings[text[len(text)-1]] {
			if len(text) >= len(end.letters)+2 && bytes.HasSuffix(text, end.letters) {
				t.Class |= end.class
			}
		}
	}
}

// mend rejoins a number or a known word that markup or invisible characters have broken up.
func (l *Lexer) mend() {
	last := len(l.Tokens) - 1
	t, first := l.Tokens[last], last
	for i := last; i > 0 && l.Tokens[i].seam && t.To-l.Tokens[i].From < maxWordBytes; i-- {
		if compiled().entries[string(l.Letters[l.Tokens[i-1].From:t.To])].class != 0 {
			first = i - 1
		}
	}
	if last > 0 && t.seam && t.Shape == Number && l.Tokens[last-1].Shape == Number {
		first = last - 1
	}
	whole := &l.Tokens[first]
	for _, part := range l.Tokens[first+1:] {
		whole.End, whole.To = part.End, part.To
		whole.Digits += part.Digits
		whole.Capitals += part.Capitals
	}
	l.Tokens = l.Tokens[:first+1]
}

// joinPhrase gives the class of the longest phrase that ends with the last token to all its words.
func (l *Lexer) joinPhrase() {
	last := len(l.Tokens) - 1
	first, class := last, lexicon.Class(0)
	for i := last - 1; i >= max(0, last-maxPhraseTokens); i-- {
		t := &l.Tokens[i]
		if t.Mark == '-' || t.Mark == '.' {
			continue
		}
		if t.Shape != Word || l.Tokens[last].To-t.From > maxWordBytes {
			break
		}
		if e := compiled().entries[string(l.Letters[t.From:l.Tokens[last].To])]; e.phrase {
			first, class = i, e.class
		}
	}
	for i := first; class != 0 && i <= last; i++ {
		l.Tokens[i].Class = l.Tokens[i].Class&lexicon.Grammar | class
	}
}

// unmix reads a token of letters and digits as something plainer where it can: "21st" as a word,
// "4O21" and "0199x12" as numbers, and "5pm" and "USD50" as two tokens.
func (l *Lexer) unmix(t *Token) {
	const digits = "0123456789"
	text := l.Text(t)
	suffix, prefix := bytes.TrimLeft(text, digits), bytes.TrimRight(text, digits)
	letters := t.Len() - int(t.Digits)
	switch {
	case len(suffix) == letters && (t.Digits <= 3 && isOrdinal(suffix) || string(suffix) == "s" && text[t.Digits-1] == '0'):
		t.Shape, t.Digits = Word, 0
	case len(suffix) == letters && compiled().entries[string(suffix)].class&(lexicon.Measure|lexicon.Currency|lexicon.MaybeCurrency) != 0:
		l.split(t, t.To-int32(letters), Number, Word)
	case len(prefix) == letters && compiled().entries[string(prefix)].class&(lexicon.Currency|lexicon.Code|lexicon.Naming|lexicon.Dwelling) != 0:
		l.split(t, t.From+int32(letters), Word, Number)
	case int(t.Digits) > letters && len(bytes.Trim(text, digits+"olix")) == 0:
		t.Shape, t.Digits = Number, int32(t.Len())
	}
}

func isOrdinal(suffix []byte) bool {
	s := string(suffix)
	return s == "st" || s == "nd" || s == "rd" || s == "th"
}

// split parts the last token at an offset in Letters. Both parts keep its place in the text.
func (l *Lexer) split(t *Token, at int32, left, right Shape) {
	second := *t
	t.To, t.Shape = at, left
	second.From, second.Shape, second.Spaced, second.NewLine, second.seam = at, right, false, false, false
	for _, part := range [...]*Token{t, &second} {
		if part.Shape == Word {
			part.Class, part.Digits = compiled().entries[string(l.Text(part))].class, 0
		}
	}
	l.Tokens = append(l.Tokens, second)
}
