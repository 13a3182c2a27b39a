package matter

import (
	"cmp"
	"math"
	"slices"

	"github.com/sotto/sotto/internal/meaning"
)

// How a page's score is made up, beside the closeness of its best passage, which counts 1.
const (
	contextWeight = 0.7
	titleWeight   = 0.4
	// Words count for more when more of them match: a few match by chance, but most only if the question uses the page's own.
	fewWordsWeight, allWordsWeight = 0.2, 0.6
	// Without meanings they stand in for them, so that a document that is not yet embedded can compete.
	wordsAloneWeight = 1.5

	pairWeight = 0.3 // of two words in a row, against one word
	quoteWords = 0.3 // in choosing the passage to quote

	// With no page above the first, nothing is found. Up to the second, right and wrong pages are mixed.
	leastScore, sureScore = 0.45, 0.7
)

const (
	saturation, lengthBias = 1.2, 0.5 // BM25's k1 and b

	quoteBytes   = 240
	contextBytes = 1100
)

// A Hit is a page that fits a question.
type Hit struct {
	Document string
	Page     int    // from 1
	Quote    string // the best passage, fit to say
	Context  string // the same with what surrounds it
	Doubtful bool   // it may only be the least unlike
}

type question struct {
	meaning *[dimensions]byte // nil without the model
	weights map[term]float64  // the single words' add up to 1
}

type candidate struct {
	*entry
	page         int
	words, score float64
}

// Search returns at most limit pages, the best first, and none if nothing fits.
func (x *Index) Search(text string, limit int) (hits []Hit) {
	text = clip(text, meaning.MaxBytes)
	single, pairs := terms(text)
	if len(single) == 0 {
		return nil
	}
	var q question
	if embedded, err := x.embed(text); err == nil {
		q.meaning = (*[dimensions]byte)(embedded)
	}
	all := q.matchWords(x.snapshot(), distinct(single), distinct(pairs))
	for i := range all {
		all[i].score = q.score(all[i])
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	if len(all) == 0 || all[0].score < leastScore {
		return nil
	}
	all = slices.DeleteFunc(all[:min(limit, len(all))], func(c candidate) bool { return c.score <= 0 })
	for _, c := range all {
		text, passages, best := c.Pages[c.page], c.pages[c.page].passages, q.bestPassage(c)
		hits = append(hits, Hit{c.Name, c.page + 1, spoken(around(text, passages[best:], 0, quoteBytes)), around(text, passages, best, contextBytes), c.score < sureScore})
	}
	return hits
}

// matchWords weighs the terms, and gives every page its BM25, scaled so that each word once on a usual page makes 1.
// A word that no document has still takes its share, so that words count for little in a reworded question.
func (q *question) matchWords(entries []*entry, single, pairs []term) (all []candidate) {
	length := 0.0
	for _, e := range entries {
		for i, p := range e.pages {
			all, length = append(all, candidate{entry: e, page: i}), length+float64(p.terms)
		}
	}
	pages, whole := float64(len(all)), 0.0
	counts := make([]float64, len(all))
	q.weights = map[term]float64{}
	for n, t := range slices.Concat(single, pairs) {
		clear(counts)
		rest, having := counts, 0.0
		for _, e := range entries {
			e.count(t, rest)
			rest = rest[len(e.pages):]
		}
		for _, count := range counts {
			having += min(count, 1)
		}
		having = max(having, 1)
		weight := math.Log(1 + (pages-having+0.5)/(having+0.5))
		if n < len(single) {
			whole += weight
		} else {
			weight *= pairWeight
		}
		q.weights[t] += weight
		for i, count := range counts {
			relative := float64(all[i].pages[all[i].page].terms+1) / (length/pages + 1)
			all[i].words += weight * count * (saturation + 1) / (count + saturation*(1-lengthBias+lengthBias*relative))
		}
	}
	for i := range all {
		all[i].words /= whole
	}
	for t := range q.weights {
		q.weights[t] /= whole
	}
	return all
}

func (q *question) score(c candidate) float64 {
	p := c.pages[c.page]
	switch {
	case len(p.passages) == 0:
		return 0
	case q.meaning == nil || c.Meanings == nil:
		return wordsAloneWeight * c.words
	}
	closeness := make([]float64, len(p.passages))
	for i := range closeness {
		closeness[i] = c.closeness(q.meaning, p.first+i)
	}
	best := 0.0
	for i, own := range closeness {
		from, to := p.neighbourhood(i)
		context := 0.0
		for _, neighbour := range closeness[from:to] {
			context += neighbour
		}
		best = max(best, own+contextWeight*context/float64(c.spreads[p.first+i]))
	}
	wordsWeight := fewWordsWeight + (allWordsWeight-fewWordsWeight)*min(c.words, 1)
	return best + titleWeight*c.closeness(q.meaning, c.passages) + wordsWeight*c.words
}

func (q *question) bestPassage(c candidate) (best int) {
	p, highest := c.pages[c.page], math.Inf(-1)
	for i, at := range p.passages {
		score := 0.0
		single, pairs := terms(c.Pages[c.page][at.start:at.end])
		for _, t := range distinct(append(single, pairs...)) {
			score += quoteWords * q.weights[t]
		}
		if q.meaning != nil && c.Meanings != nil {
			score += c.closeness(q.meaning, p.first+i)
		}
		if score > highest {
			best, highest = i, score
		}
	}
	return best
}
