package matter

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// A term is the hash of a word's stem, or of two in a row.
type term uint64

// spellings gives the one spelling of words that have several, and "" for those that say nothing of a subject.
var spellings = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for word := range strings.FieldsSeq(`a about after again all also am an and any anything are as at be because been before being but by can could d did didn do
		does doesn doing don for from get got had has have he her here him his how i if in into is isn it its just ll m many me much must my of on or our
		ours re s said say says shall she should so some such t tell than that the their them then there these they this those to us ve was we were what
		when where which while who whom whose why will with would you your st nd rd th
		come give go know let like make need off out please put take up want`) {
		all[word] = ""
	}
	for _, series := range []string{
		"one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty",
		"first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
	} {
		for i, word := range strings.Fields(series) {
			all[word] = strconv.Itoa(i + 1)
		}
	}
	for month := range strings.FieldsSeq("january february march april june july august september october november december") {
		all[month[:3]] = month
	}
	return all
})

// words splits text into runs of letters and runs of digits, in lower case and without accents.
func words(text string) []string {
	var b strings.Builder
	runes := []rune(norm.NFKD.String(text))
	for i, r := range runes {
		afterDigit := i > 0 && unicode.IsDigit(runes[i-1])
		switch {
		case unicode.Is(unicode.Mn, r), r == ',' && afterDigit && i+1 < len(runes) && unicode.IsDigit(runes[i+1]):
		case unicode.IsLetter(r), unicode.IsDigit(r):
			if i > 0 && runes[i-1] != ',' && afterDigit != unicode.IsDigit(r) {
				b.WriteByte(' ')
			}
			b.WriteRune(unicode.ToLower(r))
		default:
			b.WriteByte(' ')
		}
	}
	return strings.Fields(b.String())
}

// terms returns those of single words and those of neighbours. A pair is also its compound: "Wi-Fi" is "wifi".
func terms(text string) (single, pairs []term) {
	previous := ""
	for _, word := range words(text) {
		if spelling, ok := spellings()[word]; ok {
			word = spelling
		}
		if word == "" {
			continue
		}
		stem := snowballstem.NewEnv(word)
		english.Stem(stem)
		if word = stem.Current(); unicode.IsDigit(rune(word[0])) {
			word = "#" + strings.TrimLeft(word, "0") // so that 1 and 2 do not make 12
		}
		if single = append(single, hash(word)); previous != "" {
			pairs = append(pairs, hash(previous+word))
		}
		previous = word
	}
	return single, pairs
}

func hash(stem string) term {
	h := fnv.New64a()
	_, _ = h.Write([]byte(stem))
	return term(h.Sum64())
}

func distinct(terms []term) []term { return slices.Compact(slices.Sorted(slices.Values(terms))) }
