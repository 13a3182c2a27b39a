package commands

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

// A word is one word of a text, in lower case. A number is one word, in digits, however it was written.
type word struct {
	text       string
	number     bool
	pause      bool // punctuation stands before it
	asked      bool // a question mark stands after it
	start, end int  // in the text as given
}

var (
	wordPattern = lazy.Regexp(`\d+:\d\d|\d+(?:st|nd|rd|th)\b|\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|\d+(?:\.\d+)?|\B\.\d+|\B[-−]\d+|` +
		`[\p{L}\p{M}]+(?:['’][\p{L}]+)*|[\p{N}\p{Sc}%°&]`)
	symbols      = map[string]string{"%": "percent", "°": "degrees", "&": "and", "$": "dollars", "€": "euros", "£": "pounds"}
	contractions = map[string]string{
		"can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
		"dont": "do not", "didnt": "did not", "isnt": "is not", "doesnt": "does not", "let's": "let us", "lets": "let us",
		"it's": "it is", "that's": "that is", "there's": "there is", "what's": "what is", "whats": "what is",
		"how's": "how is", "who's": "who is", "where's": "where is", "everyone's": "everyone is", "nobody's": "nobody is",
		"im": "i am", "wanna": "want to", "gimme": "give me", "u": "you", "turnoff": "turn off", "turnon": "turn on", "switchoff": "switch off", "pls": "please", "plz": "please",
	}
	endings = strings.NewReplacer("n't", " not", "'m", " am", "'re", " are", "'d", " would", "'ll", " will", "'ve", " have")
)

// split cuts a text into words, spelling out contractions and symbols.
func split(text string) []word {
	var words []word
	end := 0
	for _, at := range wordPattern().FindAllStringIndex(text, -1) {
		gap := text[end:at[0]]
		if len(words) > 0 && strings.Contains(gap, "?") {
			words[len(words)-1].asked = true
		}
		end = at[1]
		w := word{start: at[0], end: end, pause: strings.ContainsAny(gap, ",.;:!?…—–\n") || strings.Contains(gap, " - ")}
		for part := range strings.FieldsSeq(spellOut(text[at[0]:end])) {
			w.text = part
			words = append(words, w)
			w.pause = false
		}
	}
	if len(words) > 0 && strings.Contains(text[end:], "?") {
		words[len(words)-1].asked = true
	}
	return joinNumbers(words)
}

func spellOut(written string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == '’':
			return '\''
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(written))
	if long, ok := contractions[plain]; ok {
		return long
	} else if name, ok := symbols[plain]; ok {
		return name
	}
	return endings.Replace(plain)
}

var notPlurals = prose.Set("its has was does yes news")

// stem drops a plural or possessive ending.
func stem(text string) string {
	text = strings.TrimSuffix(text, "'s")
	switch {
	case len(text) <= 2 || hasSuffix(text, "ss", "us", "is") || notPlurals[text]:
		return text
	case hasSuffix(text, "ches", "shes", "xes"):
		return text[:len(text)-2]
	}
	return strings.TrimSuffix(text, "s")
}

func hasSuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}

func stems(text string) []string {
	var all []string
	for _, w := range split(text) {
		all = append(all, stem(w.text))
	}
	return all
}

// key is how a phrase is looked up. It has no spaces, so "bed room" and "T.V." find "bedroom" and "TV".
func key(phrase string) string { return strings.Join(stems(phrase), "") }

func sentence(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// A pattern is compiled when first used, so that commands which understand nothing start quickly.
type pattern = func() *regexp.Regexp
