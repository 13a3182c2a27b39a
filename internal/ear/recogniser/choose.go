package recogniser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

const (
	maxDetours = 40 // bounds the decoder steps that Choose spends off the paths already read
	overtaken  = 4  // letters by which a likelier path to the same texts must lead for another to be given up
)

// A spelling is how far a sequence of tokens has got through the texts on offer.
type spelling struct {
	letters string
	marks   int // tokens of punctuation since the last letter
}

type path struct {
	*node
	spelling
}

// Choose returns the likeliest of texts, however the model would punctuate it,
// or the zero Reading if none scores above floor.
func (u *Utterance) Choose(texts []string, floor float64) (Reading, error) {
	offer := newOffer(texts)
	p, err := u.search(offer, floor, func(p path) bool { return p.token == endToken })
	if p.node == nil {
		return Reading{}, err
	}
	return Reading{offer.texts[p.letters], p.score}, nil
}

// ReadAfter returns the likeliest text that begins with an opening, or the zero Reading if the opening scores under floor.
func (u *Utterance) ReadAfter(opening string, floor float64) (Reading, error) {
	offer := newOffer([]string{opening})
	p, err := u.search(offer, floor, func(p path) bool { return offer.texts[p.letters] != "" })
	if p.node == nil {
		return Reading{}, err
	}
	return u.readFrom(p.node, 1)
}

// search returns the likeliest path through an offer that is done, or the zero path.
func (u *Utterance) search(offer offer, floor float64, done func(path) bool) (path, error) {
	open := []path{{node: u.root}}
	seen := map[spelling]bool{}
	furthest := map[[2]int]int{} // letters spelt, by the texts that they can still become
	// Scores only fall along a path, so the first to end is the best.
	for detours := 0; len(open) > 0 && detours < maxDetours; {
		p := open[len(open)-1]
		open = open[:len(open)-1]
		if done(p) {
			return p, nil
		}
		within := offer.within(p.letters)
		if seen[p.spelling] || furthest[within] >= len(p.letters)+overtaken {
			continue
		}
		seen[p.spelling], furthest[within] = true, max(furthest[within], len(p.letters))
		if p.next == nil {
			detours++
		}
		next, err := u.after(p.node)
		if err != nil {
			return path{}, err
		}
		for i := 0; i < len(next) && next[i].score > floor; i++ {
			if s, ok := offer.extend(p.spelling, next[i].token, u.recogniser.vocabulary); ok {
				open = append(open, path{&next[i], s})
			}
		}
		slices.SortStableFunc(open, func(a, b path) int { return cmp.Compare(a.score, b.score) })
	}
	return path{}, nil
}

// An offer holds texts by their letters.
type offer struct {
	texts  map[string]string
	sorted []string
}

func newOffer(texts []string) offer {
	o := offer{texts: map[string]string{}}
	for _, text := range texts {
		if letters := prose.Letters(text); letters != "" && o.texts[letters] == "" {
			o.texts[letters] = text
			o.sorted = append(o.sorted, letters)
		}
	}
	slices.Sort(o.sorted)
	return o
}

// extend adds a token to s, if that can still lead to a text on offer.
func (o offer) extend(s spelling, token int, pieces vocabulary) (spelling, bool) {
	if token == endToken {
		return s, o.texts[s.letters] != ""
	}
	letters := prose.Letters(pieces[token])
	if letters == "" {
		return spelling{s.letters, s.marks + 1}, s.marks == 0
	}
	letters = s.letters + letters
	within := o.within(letters)
	return spelling{letters: letters}, within[0] < within[1]
}

// within returns the range of the sorted texts that begin with letters.
func (o offer) within(letters string) [2]int {
	from, _ := slices.BinarySearch(o.sorted, letters)
	to := from
	for to < len(o.sorted) && strings.HasPrefix(o.sorted[to], letters) {
		to++
	}
	return [2]int{from, to}
}
