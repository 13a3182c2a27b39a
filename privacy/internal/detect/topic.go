package detect

import "github.com/sotto/sotto/privacy/internal/lexicon"

// A topic is private by its words: always, when the sentence is about someone, or when it is somebody's own.
type topic struct {
	kind                        Kind
	always, aboutSomeone, owned lexicon.Class
}

var topics = [...]topic{
	{Health, lexicon.Clinical, lexicon.Condition, lexicon.Care},
	{Legal, lexicon.Litigation, lexicon.Offence, lexicon.Counsel},
	{Correspondence, lexicon.Wrote, 0, 0},
	{Calendar, lexicon.Agenda, 0, lexicon.Event},
}

func (c *sentence) findTopics() {
	for _, topic := range topics {
		for i := 0; c.cues&(topic.always|topic.aboutSomeone|topic.owned) != 0 && i < len(c.tokens); i++ {
			if c.is(i, topic.always) || c.is(i, topic.aboutSomeone) && c.isAboutSomeone(i) || c.is(i, topic.owned) && c.isOwned(i) {
				c.report(topic.kind, i, i)
				break
			}
		}
	}
}

// isAboutSomeone tells "Ben has asthma" and "the MRI is on Monday" from "asthma narrows the airways".
func (c *sentence) isAboutSomeone(i int) bool {
	if c.cues&(lexicon.Possessive|lexicon.Person) != 0 || c.isOwned(i) || c.at(i+1).Digits > 0 {
		return true
	}
	for j := i - 1; j >= i-4; j-- {
		if c.saysAny(j, "has", "had", "take", "takes", "taking", "filed", "started", "got", "needs", "shows", "showed") ||
			c.is(j, lexicon.Copula) && c.at(j-1).Capital && c.isName(j-1) && j >= i-2 && !c.saysAny(j+1, "a", "an") {
			return true
		}
	}
	start := i - 1
	if c.isName(start) {
		start--
	}
	return c.says(start, "the") && start == 0
}

// isOwned reports whether token i comes soon after "your", "Ben's" or "you have", or is an event with a time.
func (c *sentence) isOwned(i int) bool {
	for j := i - 1; j >= i-5; j-- {
		if c.is(j, lexicon.Possessive|lexicon.Having) || j == i-1 && c.at(j).Elided && c.isName(j) {
			return true
		}
		if c.is(j, lexicon.Function) && !c.saysAny(j, "a", "an", "next", "last", "another", "no") || c.mark(j) == ',' {
			break
		}
	}
	if !c.is(i, lexicon.Event|lexicon.Counsel|lexicon.Care) || c.is(i+1, lexicon.Possessive) {
		return false
	}
	for j := i + 1; j <= i+6; j++ {
		if c.saysAny(j, "at", "for") && c.isNumeral(j+1) && (c.is(i, lexicon.Event) || j == i+1 && c.says(j, "at") || c.is(i+1, lexicon.Copula)) {
			return true
		}
	}
	return false
}
