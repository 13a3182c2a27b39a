package agents

import (
	"strings"
	"unicode"
)

// WordsOf splits a name in any style into lower-case words: "db:dropAll" is db, drop, all.
func WordsOf(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = c; !unicode.IsLetter(c) {
			c = ' '
		}
		spaced.WriteRune(unicode.ToLower(c))
	}
	return strings.Fields(spaced.String())
}
