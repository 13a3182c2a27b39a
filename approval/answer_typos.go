package approval

import (
	"slices"
	"strings"
	"sync"
)

// maxTypo is the longest word worth mending.
const maxTypo = 24

// mend returns the words that a typist meant, with contractions written out.
func mend(word string) []string {
	if meant := spelled(word); meant != nil {
		return meant
	}
	if len(word) > maxTypo || !isPlainWord(word) {
		return []string{word}
	}
	if meant, ok := misspellings[word]; ok {
		return spelled(meant)
	}
	for _, known := range typoProof {
		if oneSlipApart(word, known) {
			return []string{known}
		}
	}
	if squeezed := string(slices.Compact([]byte(word))); drawnOut[squeezed] {
		return []string{squeezed}
	}
	if short := strings.TrimSuffix(word, "m"); drawnOut[short] { // m is beside the comma
		return []string{short}
	}
	for i := 2; len(word) >= 6 && i <= len(word)-2; i++ {
		if left, right := word[:i], word[i:]; runTogether[left] && spelled(right) != nil {
			return slices.Concat(spelled(left), spelled(right))
		}
	}
	return []string{word}
}

// spelled returns a word that needs no mending, written out, or nil.
func spelled(word string) []string {
	if full, ok := contractions[word]; ok {
		return full
	}
	if knownWords, _ := spellings(); knownWords[word] {
		return []string{word}
	}
	return nil
}

// isHarmlessSlip reports whether a word is one slip from a long word that changes nothing, and from none that does.
func isHarmlessSlip(word string) (harmless bool) {
	if len(word) < 7 || len(word) > maxTypo {
		return false
	}
	_, wordsByInitial := spellings()
	for _, p := range wordsByInitial[word[0]] {
		if oneSlipApart(word, p.words[0]) {
			if p.sense&(refuses|negates|hedges|qualifies) != 0 {
				return false
			}
			harmless = true
		}
	}
	return harmless
}

// oneSlipApart reports whether one letter, other than the first, was dropped, added, mistyped
// or swapped with the next.
func oneSlipApart(word, known string) bool {
	if word[0] != known[0] || !isPlainWord(word) {
		return false
	}
	for word != "" && known != "" && word[0] == known[0] {
		word, known = word[1:], known[1:]
	}
	wordRest, knownRest := word[min(1, len(word)):], known[min(1, len(known)):]
	swapped := len(word) > 1 && len(known) > 1 && word[0] == known[1] && word[1] == known[0] && word[2:] == known[2:]
	return swapped || wordRest == known || word == knownRest || wordRest == knownRest
}

// spellings returns the words of every phrase, and the phrases of one word by their initial.
var spellings = sync.OnceValues(func() (map[string]bool, map[byte][]phrase) {
	known, byInitial := map[string]bool{}, map[byte][]phrase{}
	for first, list := range phrases() {
		for _, p := range list {
			for _, word := range p.words {
				known[word] = true
			}
			if len(p.words) == 1 {
				byInitial[first[0]] = append(byInitial[first[0]], p)
			}
		}
	}
	return known, byInitial
})

var (
	drawnOut    = setOf("yes yeah yep yup ok okay sure fine no nope")       // "yesss"
	runTogether = setOf("yes yeah that thats go sounds looks please thank") // "goahead"
)

// typoProof words still count with one slip of the keyboard, as no word of another sense is that close.
var typoProof = strings.Fields(`absolutely affirmative alright awesome confirm confirmed correct definitely everything
	exactly excellent great perfect please proceed right sounds thanks works ahead fantastic wonderful`)

// misspellings are the common slips in words too short to be mended by likeness.
var misspellings = func() map[string]string {
	meant := map[string]string{}
	for entry := range strings.FieldsSeq(`
		yes:yse,yed,yew,tes,yez,ues yeah:yeha,yaeh okay:oky,okat,oaky,okai sure:suer,sur,shure good:goo,gud,godd
		that:taht,thst,tht,tha,hat,thta,tat,thar thats:thas,thts,tahts,thast this:thsi,tihs the:teh,hte it:ti is:iss
		fine:fien,fne for:fro,fo will:wil,wll would:woud,wold,wuld should:shoud,shuld and:nad,adn work:wrok with:wiht,wit`) {
		word, slips, _ := strings.Cut(entry, ":")
		for slip := range strings.SplitSeq(slips, ",") {
			meant[slip] = word
		}
	}
	return meant
}()
