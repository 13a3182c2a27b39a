package spoken

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// invisible stands for every character that is neither seen nor spoken.
const invisible = 0

// lookalikes maps small letters that Unicode does not decompose to the ASCII they are taken for.
var lookalikes = func() map[rune]string {
	table := map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th"}
	for ascii, others := range map[string]string{
		"a": "аαɑᴀ", "b": "вβʙ", "c": "сϲᴄ", "d": "ԁđðᴅ", "e": "еεᴇ", "g": "ɡ", "h": "һнʜ", "i": "іιıɪ", "j": "ј", "k": "кκ",
		"l": "łӏʟ", "m": "мμᴍ", "n": "νɴ", "o": "оοøօᴏ", "p": "рρᴘ", "r": "ʀ", "s": "ѕςσꜱ", "t": "тτᴛ", "w": "ԝᴡ", "x": "хχ",
		"y": "уυ", "z": "ζ", "'": "’‘ʼ", `"`: "“”„«»", "-": "−·•", ".": "。", "/": "⁄", "%": "°",
		"0": "〇零⓿", "1": "一", "2": "二", "3": "三", "4": "四", "5": "五", "6": "六", "7": "七", "8": "八", "9": "九",
	} {
		for _, r := range others {
			table[r] = ascii
		}
	}
	// Runs of decorated digits, each from its 1.
	for _, one := range "⓵❶➀➊" {
		for i := range rune(9) {
			table[one+i] = string('1' + i)
		}
	}
	return table
}()

// fold passes on the plain characters that one character is read as: ASCII where there is an equivalent,
// otherwise a small letter without accents, '$' for any currency sign and '^' for any other symbol.
func fold(char string, emit func(r rune, capital bool)) {
	parts := norm.NFKD.PropertiesString(char).Decomposition()
	if parts == nil {
		r, _ := utf8.DecodeRuneInString(char)
		foldRune(r, emit)
	}
	for len(parts) > 0 {
		r, size := utf8.DecodeRune(parts)
		foldRune(r, emit)
		parts = parts[size:]
	}
}

func foldRune(r rune, emit func(r rune, capital bool)) {
	small := unicode.ToLower(r)
	if ascii, found := lookalikes[small]; found {
		for _, plain := range ascii {
			emit(plain, small != r)
		}
		return
	}
	switch {
	case small < utf8.RuneSelf:
		emit(small, small != r)
	case unicode.IsMark(r):
	case r == utf8.RuneError || unicode.In(r, unicode.Cf, unicode.Cc, unicode.Other_Default_Ignorable_Code_Point):
		emit(invisible, false)
	case unicode.IsLetter(r):
		emit(small, small != r)
	case unicode.IsDigit(r):
		emit('0'+digitValue(r), false)
	case unicode.IsSpace(r) || r == '⠀':
		emit(' ', false)
	case unicode.Is(unicode.Sc, r):
		emit('$', false)
	case unicode.Is(unicode.Pd, r):
		emit('-', false)
	default:
		emit('^', false)
	}
}

// digitValue relies on Unicode keeping each script's digits together, from zero to nine.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// Letters returns the letters and digits of text as a Lexer would record them.
func Letters(text string) string {
	var letters strings.Builder
	for _, r := range text {
		fold(string(r), func(r rune, _ bool) {
			if r >= utf8.RuneSelf || roles[r] == letter || roles[r] == digit {
				letters.WriteRune(r)
			}
		})
	}
	return letters.String()
}
