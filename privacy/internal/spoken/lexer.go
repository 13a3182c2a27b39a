// Package spoken splits text into the words, numbers and marks that a listener would get from it,
// whatever its markup, letter case or script. It takes the text in pieces, and reads each byte once.
package spoken

import (
	"unicode/utf8"

	"github.com/sotto/sotto/privacy/internal/lexicon"
)

// A Shape says what a token is made of.
type Shape uint8

// The shapes. The zero value is no token.
const (
	Word Shape = iota + 1
	Number
	Mixed // letters and digits
	Mark
)

// A Token is a word, a run of digits or one mark.
type Token struct {
	Class      lexicon.Class
	Start, End int32 // in the text
	From, To   int32 // in Lexer.Letters
	Digits     int32
	Capitals   uint8
	Shape      Shape
	Mark       byte
	Spaced     bool // white space comes before it
	NewLine    bool // and that holds a line break
	Capital    bool // it starts with a capital
	Elided     bool // it holds an apostrophe, which Letters leaves out
	seam       bool // only something unspoken parts it from the word before
}

// Len is the size of its letters and digits.
func (t *Token) Len() int { return int(t.To - t.From) }

// Is reports whether it has any of the classes.
func (t *Token) Is(class lexicon.Class) bool { return t.Class&class != 0 }

// Upper reports whether it has capitals and no small letter.
func (t *Token) Upper() bool { return t.Capitals > 0 && int(t.Capitals)+int(t.Digits) == t.Len() }

type role uint8

const (
	mark role = iota
	letter
	digit
	space
	apostrophe
	unspoken
)

var roles = func() (roles [utf8.RuneSelf]role) {
	for c := range roles {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			roles[c] = letter
		case '0' <= c && c <= '9':
			roles[c] = digit
		case c == ' ' || '\t' <= c && c <= '\r':
			roles[c] = space
		case c == '\'':
			roles[c] = apostrophe
		case c < ' ' || c == 0x7f || c == '*' || c == '_' || c == '`' || c == '~' || c == '\\':
			roles[c] = unspoken
		}
	}
	return roles
}()

// A Lexer reads one text. The zero value is ready.
type Lexer struct {
	Tokens []Token
	// Letters holds the tokens' letters and digits, folded and with nothing between them.
	Letters []byte
	// At is the offset of the first byte not yet read.
	At int
	// NewLine says that a line has ended since the last token.
	NewLine bool

	word         Token // the word being read, if it has a shape
	end          int   // of the character being read
	spaced, seam bool
	paused       bool
}

// Reset starts another text, keeping the buffers.
func (l *Lexer) Reset() { *l = Lexer{Tokens: l.Tokens[:0], Letters: l.Letters[:0]} }

// Forget drops the tokens read so far.
func (l *Lexer) Forget() {
	if l.word.Shape == 0 {
		l.Letters = l.Letters[:0]
	}
	l.Tokens = l.Tokens[:0]
}

// Next reads on in text, which must extend that of the last call, up to and including one white space.
// It returns false when the text runs out first. If final, no more text will come.
func (l *Lexer) Next(text string, final bool) bool {
	for l.paused = false; !l.paused && l.At < len(text); l.At = l.end {
		c := text[l.At]
		l.end = l.At + 1
		switch {
		case 'a' <= c && c <= 'z' && l.word.Shape == Word:
			for l.end < len(text) && text[l.end]-'a' < 26 {
				l.end++
			}
			l.Letters = append(l.Letters, text[l.At:l.end]...)
			l.word.End = int32(l.end)
		case 'A' <= c && c <= 'Z':
			l.read(rune(c|0x20), true)
		case c < utf8.RuneSelf && c != '<' && c != '&':
			l.read(rune(c), false)
		default:
			size, reading := readAs(text[l.At:], final)
			if size == 0 {
				return false
			}
			l.end = l.At + size
			for i := range reading {
				fold(reading[i:], l.read)
			}
		}
	}
	if final && !l.paused {
		l.endWord()
	}
	return l.paused
}

// read takes one folded character.
func (l *Lexer) read(r rune, capital bool) {
	kind := letter
	if r < utf8.RuneSelf {
		kind = roles[r]
	}
	switch kind {
	case letter:
		l.extend(r, Word, capital)
	case digit:
		l.extend(r, Number, false)
		l.word.Digits++
	case space:
		l.endWord()
		l.spaced, l.paused, l.seam = true, true, false
		l.NewLine = l.NewLine || r == '\n' || r == '\r'
	case unspoken:
		l.seam = l.seam || l.word.Shape != 0
		l.endWord()
	case apostrophe:
		if l.word.Shape == 0 {
			l.addMark('"')
		} else {
			l.word.Elided = true
		}
	case mark:
		l.endWord()
		l.addMark(byte(r))
	}
}

func (l *Lexer) begin(shape Shape) Token {
	at := int32(len(l.Letters))
	t := Token{
		Start: int32(l.At), End: int32(l.end), From: at, To: at,
		Shape: shape, Spaced: l.spaced, NewLine: l.NewLine, seam: l.seam,
	}
	l.spaced, l.NewLine, l.seam = false, false, false
	return t
}

func (l *Lexer) addMark(c byte) {
	t := l.begin(Mark)
	t.Mark = c
	switch c {
	case '$':
		t.Class = lexicon.Currency
	case '%':
		t.Class = lexicon.Measure
	}
	l.Tokens = append(l.Tokens, t)
}

func (l *Lexer) extend(r rune, shape Shape, capital bool) {
	if l.word.Shape == 0 {
		l.word = l.begin(shape)
		l.word.Capital = capital
	} else if l.word.Shape != shape {
		l.word.Shape = Mixed
	}
	if capital {
		l.word.Capitals = min(l.word.Capitals, 254) + 1
	}
	l.word.End = int32(l.end)
	l.Letters = utf8.AppendRune(l.Letters, r)
}

func (l *Lexer) endWord() {
	if l.word.Shape == 0 {
		return
	}
	l.word.To = int32(len(l.Letters))
	l.Tokens = append(l.Tokens, l.word)
	l.word.Shape = 0
	l.classify()
}
