package agenda

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/tools"
)

const (
	// A memory is recalled if it has this share of the words asked about, or is this close in meaning,
	enoughWords, closeEnough = 0.6, 0.4
	// and scores at least this share of the best one.
	nearBest     = 0.8
	mostRecalled = 3
	// "That" stands for the last memory mentioned for this long.
	mentionTime = 10 * time.Minute
)

// A mention is what a member last had kept or recalled.
type mention struct {
	ids []int64
	at  time.Time
}

func (e *errand) memories() []entry {
	found := e.find(memory, func(m entry) bool { return m.Member == e.Member })
	slices.Reverse(found)
	return found
}

func (e *errand) remember() (tools.Result, error) {
	if e.Member == "" {
		return tools.Result{}, errWhose
	} else if e.Text == "" {
		return fail("I didn't catch what to remember.")
	}
	// Whatever goes wrong, a "forget that" must not reach back to an earlier memory.
	delete(e.lately, e.Member)
	kept := filter(e.memories(), func(m entry) bool { return strings.EqualFold(m.Text, e.Text) })
	if len(kept) == 0 {
		kept = []entry{{Kind: memory, Member: e.Member, Text: e.Text}}
		kept[0].Meaning, _ = e.embed(e.Text) // without the model, it is found by its words
		if err := e.add(kept...); err != nil {
			return tools.Result{}, err
		}
	}
	e.lately[e.Member] = mention{ids(kept), e.Now}
	return tools.Result{Say: "I'll remember that.", Private: true}, nil
}

func (e *errand) recall() (tools.Result, error) {
	found := e.memories()
	if e.About != "" {
		found = e.closest(found)
	}
	e.lately[e.Member] = mention{ids(found), e.Now}
	switch {
	case len(found) == 0 && e.About == "":
		return lookup("You haven't asked me to remember anything.")
	case len(found) == 0:
		return lookup("I don't remember anything about that.")
	case len(found) == 1:
		return lookup(sentence("I remember this: "+found[0].Text), found...)
	}
	return lookup("I remember these, the latest first. "+sentences(found, func(m entry) string { return m.Text }), found...)
}

// closest picks the memories that fit what was asked about, and keeps their order.
func (e *errand) closest(memories []entry) []entry {
	if len(memories) == 0 {
		return nil
	}
	asked, scores := keywords(e.About), map[int64]float64{}
	meant, err := e.embed(e.About)
	var ranked []float64
	for _, m := range memories {
		words, meaning := overlap(asked, m.Text), 0.0
		if err == nil && m.Meaning == nil {
			m.Meaning, _ = e.embed(m.Text) // it was kept before the model came
		}
		if err == nil && len(m.Meaning) == len(meant) {
			meaning = max(0, meant.Similarity(m.Meaning))
		}
		if words >= enoughWords || meaning >= closeEnough || err != nil && words >= 0.5 {
			scores[m.ID] = words/2 + meaning
			ranked = append(ranked, scores[m.ID])
		}
	}
	if len(ranked) == 0 {
		return nil
	}
	slices.Sort(ranked)
	least := max(nearBest*ranked[len(ranked)-1], ranked[max(0, len(ranked)-mostRecalled)])
	found := filter(memories, func(m entry) bool { return scores[m.ID] >= least })
	return found[:min(len(found), mostRecalled)]
}

// forget goes by words alone: a likeness of meaning is too little to erase on.
func (e *errand) forget() (tools.Result, error) {
	found := e.memories()
	if last := e.lately[e.Member]; e.About != "" {
		found = called(found, e.About)
	} else if !e.All {
		found = filter(found, func(m entry) bool { return slices.Contains(last.ids, m.ID) && e.Now.Sub(last.at).Abs() < mentionTime })
	}
	switch {
	case len(found) == 0:
		return fail("I found nothing like that to forget. Ask what I remember about it, and then say: forget that.")
	case len(found) > 1 && !e.All:
		return whichOne(found, "with more of its words")
	}
	if err := e.commit(nil, found); err != nil {
		return tools.Result{}, err
	}
	say := "I've forgotten it."
	if len(found) > 1 {
		say = "I've forgotten " + count(len(found), "thing") + "."
	}
	if err := e.parts.Store.EraseMentions(e.ctx, e.Member, mentions(found)); err != nil {
		e.parts.Trouble(fmt.Errorf("a forgotten memory could not be erased from the transcripts: %w", err))
		say += " But I couldn't erase the words from your transcript."
	}
	return tools.Result{Say: say, Private: true}, nil
}

// mentions matches a text that has every telling word of one of the memories.
func mentions(memories []entry) func(string) bool {
	var wordsOf [][]string
	for _, m := range memories {
		wordsOf = append(wordsOf, keywords(m.Text))
	}
	return func(text string) bool {
		has := keywords(text)
		return slices.ContainsFunc(wordsOf, func(words []string) bool {
			return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(has, word) })
		})
	}
}
