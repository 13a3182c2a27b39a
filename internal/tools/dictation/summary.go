package dictation

import (
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
)

const (
	longestRead    = 8 << 10 // bytes of an agent's words
	longestSummary = 30      // words
	shortSentence  = 12      // words; up to this many, the next sentence is said too
	longestWord    = 24      // letters; anything longer is a name in code, or a key
)

var (
	fenced   = lazy.Regexp("(?s)```.*?(?:```|$)|~~~.*?(?:~~~|$)")
	notProse = lazy.Regexp(`^(?:#|\||\$ |[-=*_ ]{3,}$|    |\t)`)
	bullet   = lazy.Regexp(`^\s*(?:[-*+•>]|\d+[.)])\s+(?:\[[ x]\] )?`)
	link     = lazy.Regexp(`!?\[([^\]]*)\]\([^)]*\)`)
	tag      = lazy.Regexp(`</?[a-zA-Z][^>]*>|\x1b\[[0-9;]*[a-zA-Z]`)
	span     = lazy.Regexp("`[^`]*`")

	address   = lazy.Regexp(`://|^www\.`)
	file      = lazy.Regexp(`[/\\].*\pL|^\.\pL|\pL.*\.\pL\w+(?::\d+)*$`)
	plainWord = lazy.Regexp(`^(?:\pL+(?:['’./-]\pL+)*|[$€£]?\d[\d,./:-]*(?:%|\pL{0,2})|\pL{1,4}-?\d[\d.]*)$`)
)

// Summary makes an agent's words fit to be heard: their first sentence or two, without code, paths, addresses or Markdown.
func Summary(text string) string {
	var said []string
	for _, sentence := range sentences(text) {
		if len(said) > 0 {
			if len(said) <= shortSentence && len(said)+len(sentence) <= longestSummary {
				said = append(said, sentence...)
			}
			break
		}
		if said = sentence; len(said) > longestSummary {
			return strings.TrimRight(strings.Join(said[:longestSummary], " "), ",;:") + ", and so on."
		}
	}
	return strings.Join(said, " ")
}

// sentences returns the words of each sentence of prose. The end of a line ends one.
func sentences(text string) (all [][]string) {
	text = strings.ToValidUTF8(text[:min(len(text), longestRead)], "")
	for line := range strings.Lines(fenced().ReplaceAllString(text, "\n")) {
		if notProse().MatchString(strings.TrimRight(line, "\r\n")) {
			continue
		}
		line = link().ReplaceAllString(bullet().ReplaceAllString(line, ""), "$1")
		line = span().ReplaceAllStringFunc(line, func(code string) string { return "`" + strings.Join(strings.Fields(code[1:]), "_") })
		words := speakable(tag().ReplaceAllString(line, ""))
		start := 0
		for i, word := range words {
			if ends := strings.ContainsAny(word[len(word)-1:], ".!?"); ends || i == len(words)-1 {
				if !ends {
					words[i] = strings.TrimRight(word, ",;:") + "."
				}
				all, start = append(all, words[start:i+1]), i+1
			}
		}
	}
	return all
}

// speakable keeps a line's plain words and punctuation, and says of the rest only what kind of thing it was.
func speakable(line string) (words []string) {
	last := ""
	for token := range strings.FieldsSeq(line) {
		bare := strings.TrimRight(token, `.,;:!?*_~)]"”'’`)
		mark := ""
		if i := strings.IndexAny(token[len(bare):], ".,;:!?"); i >= 0 {
			mark = token[len(bare)+i:][:1]
		}
		bare = strings.TrimLeft(bare, `*_~(["“'‘`)
		word := bare
		switch {
		case !strings.ContainsFunc(bare, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
			continue
		case address().MatchString(bare):
			word = "a link"
		case file().MatchString(strings.Trim(bare, "`")) && !strings.ContainsAny(bare, "(="):
			word = "a file"
		case len(bare) > longestWord || !plainWord().MatchString(bare):
			word = "some code"
		}
		if word != bare && word == last {
			words = words[:len(words)-1]
		}
		if words, last = append(words, word+mark), word; strings.ContainsAny(mark, ".!?") {
			last = ""
		}
	}
	return words
}
