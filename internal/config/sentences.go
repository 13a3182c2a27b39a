package config

import (
	"fmt"
	"slices"

	"github.com/sotto/sotto/internal/commands/own"
)

const mostSentences = 500

// Sentences are the owner's additions to the known commands.
type Sentences []own.Sentence

func (s *Sentences) tidy() {
	if len(*s) == 0 {
		*s = nil
	}
	for i := range *s {
		(*s)[i].Tidy()
	}
}

func (s Sentences) check() *problem {
	if len(s) > mostSentences {
		return &problem{"sentences", fmt.Sprintf("are more than %d", mostSentences)}
	}
	for i, sentence := range s {
		if key, err := sentence.Check(); err != nil {
			return &problem{fmt.Sprintf("sentences[%d].%s", i, key), err.Error()}
		}
	}
	return nil
}

// loosenings lists each new or changed sentence, since it gives everyday words a meaning that nobody expects.
func (s Sentences) loosenings(next Sentences) (all []string) {
	has := s.set()
	for _, sentence := range next {
		if !has[sentence.String()] {
			all = append(all, "Let "+sentence.String())
		}
	}
	return all
}

func (s Sentences) noLooserThan(limit Sentences) Sentences {
	has := limit.set()
	kept := slices.DeleteFunc(slices.Clone(s), func(sentence own.Sentence) bool { return !has[sentence.String()] })
	if len(kept) == 0 {
		return nil
	}
	return kept
}

func (s Sentences) set() map[string]bool {
	set := map[string]bool{}
	for _, sentence := range s {
		set[sentence.String()] = true
	}
	return set
}
