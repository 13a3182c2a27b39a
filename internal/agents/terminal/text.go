package terminal

import (
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
)

const maxText = 100_000 // bytes

// command matches what a host would act on itself: a sign at the start (/, !, #, ?), a word that quits,
// a last word that opens a list of completions, or a backslash that turns Enter into a new line.
var command = lazy.Regexp(`(?i)^[[:punct:]]|^(exit|quit)$| [/#$:][^ ]*$|\\$`)

// plain makes one line that is only a message.
func plain(text string) (string, error) {
	if len(text) > maxText {
		return "", ErrTooLong
	}
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Cf) {
			return -1
		}
		return r
	}, text)
	// Wherever it stands, an @ can attach a file.
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "@", " at ")), " ")
	switch {
	case text == "":
		return "", ErrNoWords
	case command().MatchString(text):
		return `"` + text + `"`, nil
	}
	return text, nil
}
