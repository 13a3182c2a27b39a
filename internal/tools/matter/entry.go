package matter

import (
	"cmp"
	"math"
	"slices"

	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

// A meaning is kept as a byte for each dimension: the value times steps, plus 128.
const (
	dimensions = 384
	steps      = 400 // hardly any dimension of a unit vector is beyond 0.32
)

// An entry is a document made ready to search. It does not change once it is in an index.
type entry struct {
	store.Document
	pages    []page
	passages int
	postings []posting // by term, then page
	spreads  []float32 // for each passage, the length of the sum of the meanings in its neighbourhood
	named    []term    // in its path, which count as being on every page
}

type page struct {
	passages []passage
	first    int // how many passages of the document come before
	terms    int // its length
}

type posting struct {
	term term
	page int32
}

func newEntry(d store.Document) *entry {
	e := &entry{Document: d, pages: make([]page, len(d.Pages))}
	single, pairs := terms(title(d.Name))
	e.named = append(single, pairs...)
	for i, text := range d.Pages {
		p := page{passages: split(text), first: e.passages}
		single, pairs := terms(text)
		for _, t := range slices.Concat(single, pairs) {
			e.postings = append(e.postings, posting{t, int32(i)})
		}
		p.terms = len(single)
		e.pages[i], e.passages = p, e.passages+len(p.passages)
	}
	slices.SortFunc(e.postings, func(a, b posting) int { return cmp.Or(cmp.Compare(a.term, b.term), cmp.Compare(a.page, b.page)) })
	if len(d.Meanings) != (e.passages+1)*dimensions {
		e.Meanings = nil
	}
	return e.with(e.Meanings)
}

// with returns a copy that has these meanings.
func (e entry) with(meanings []byte) *entry {
	if e.Meanings = meanings; meanings == nil {
		return &e
	}
	e.spreads = make([]float32, e.passages)
	for _, p := range e.pages {
		for i := range p.passages {
			from, to := p.neighbourhood(i)
			var sum [dimensions]int
			for at, b := range meanings[(p.first+from)*dimensions : (p.first+to)*dimensions] {
				sum[at%dimensions] += int(b) - 128
			}
			length := 1
			for _, v := range sum {
				length += v * v
			}
			e.spreads[p.first+i] = float32(math.Sqrt(float64(length)) / steps)
		}
	}
	return &e
}

// neighbourhood bounds the passages that give one its context. Adding up their meanings spares embedding them together.
func (p page) neighbourhood(passage int) (from, to int) {
	const size = 5
	from = max(min(passage-size/2, len(p.passages)-size), 0)
	return from, min(from+size, len(p.passages))
}

// texts returns the passages and then the title, in the order of their meanings.
func (e *entry) texts() (all []string) {
	for i, p := range e.pages {
		for _, at := range p.passages {
			all = append(all, e.Pages[i][at.start:at.end])
		}
	}
	return append(all, clip(title(e.Name), meaning.MaxBytes))
}

// count adds to each page's number how often the term is on it.
func (e *entry) count(t term, byPage []float64) {
	i, _ := slices.BinarySearchFunc(e.postings, t, func(p posting, t term) int { return cmp.Compare(p.term, t) })
	for ; i < len(e.postings) && e.postings[i].term == t; i++ {
		byPage[e.postings[i].page]++
	}
	if slices.Contains(e.named, t) {
		for i := range e.pages {
			byPage[i]++
		}
	}
}

func pack(meaning presence.Embedding) []byte {
	packed := make([]byte, len(meaning))
	for i, v := range meaning {
		packed[i] = byte(min(max(math.Round(float64(v)*steps)+128, 0), 255))
	}
	return packed
}

// closeness is the cosine between a packed meaning and that of one of the texts.
func (e *entry) closeness(meaning *[dimensions]byte, text int) float64 {
	sum, other := 0, (*[dimensions]byte)(e.Meanings[text*dimensions:])
	for i, b := range meaning {
		sum += (int(b) - 128) * (int(other[i]) - 128)
	}
	return float64(sum) / (steps * steps)
}
