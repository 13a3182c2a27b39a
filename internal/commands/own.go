package commands

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/own"
	"github.com/sotto/sotto/internal/house"
)

const (
	numberMark     = "#" // no word has it
	brokenSentence = "That sentence of yours doesn't fit the house any more, so I did nothing."
	outOfRange     = "That is out of range."
)

// A wording is one way to say one of the owner's sentences.
type wording struct {
	*own.Sentence
	text string
}

// wordingsOf finds wordings by key, so their number costs nothing. Of two alike, the first counts.
func wordingsOf(sentences []own.Sentence) (found map[string]wording, problems []string) {
	found = map[string]wording{}
	for i := range sentences {
		s := &sentences[i]
		for _, pattern := range s.Say.All {
			texts, _ := own.Expand(pattern) // the configuration was checked
			for _, text := range texts {
				head, tail, numbered := strings.Cut(text, own.Number)
				k := spelling(split(head))
				if numbered {
					k += numberMark + spelling(split(tail))
				}
				switch first, taken := found[k]; {
				case Control(text) != NoControl:
					problems = append(problems, problemAt(s.Say, errors.New("a wording is kept for the assistant itself, as \"stop\" is")))
				case !taken:
					found[k] = wording{s, text}
				case first.Sentence != s:
					problems = append(problems, problemAt(s.Say, fmt.Errorf("a wording is taken by line %d", first.Say.Line)))
				}
			}
		}
	}
	return found, slices.Compact(problems)
}

// spelling has no spaces, since a recogniser writes "goodnight" or "good night" as it pleases.
// Unlike a key it keeps endings: "opens up" is not "open up".
func spelling(words []word) string {
	var joined strings.Builder
	for _, w := range words {
		joined.WriteString(strings.ReplaceAll(w.text, "'", ""))
		if w.number {
			joined.WriteByte(' ')
		}
	}
	return joined.String()
}

func problemAt(texts own.Texts, err error) string {
	return fmt.Sprintf("config.yaml, line %d: %v", texts.Line, err)
}

// Problems says which of the owner's sentences cannot work in this house, and why.
func (p *Parser) Problems() []string {
	_, problems := wordingsOf(p.options.Sentences)
	for _, s := range p.options.Sentences {
		for i, command := range s.Do.All {
			if !p.worksSomewhere(strings.ReplaceAll(command, own.Number, "20")) {
				problems = append(problems, problemAt(s.Do, fmt.Errorf("command %d is not a known one, or names no device of this house", i+1)))
			}
		}
		for _, c := range s.Actions {
			var err error
			for _, sample := range []string{"20", "1", "3000"} { // one of these is in range for any parameter
				if _, err = p.call(c, sample); err == nil {
					break
				}
			}
			if err != nil {
				problems = append(problems, problemAt(c.Target, err))
			}
		}
	}
	return problems
}

func (p *Parser) worksSomewhere(command string) bool {
	return slices.ContainsFunc(append([]house.Area{{}}, p.house.Areas()...), func(room house.Area) bool {
		u := p.builtIn(command, room.Name, Understanding{})
		return u.isKnown() && !u.Impossible
	})
}

func (p *Parser) ownPhrases() (phrases []string) {
	for _, w := range p.wordings {
		for part := range strings.SplitSeq(w.text, own.Number) {
			if part = strings.Trim(part, " ?.!,%"); part != "" {
				phrases = append(phrases, part)
			}
		}
	}
	return phrases
}

// mostCourtesies is how many may stand at each end of an owner's sentence.
const mostCourtesies = 3

// ownSentence understands a text that is one wording and courtesies, and nothing else.
// That is what keeps a negation, question or remark that holds a wording from being taken for it.
func (p *Parser) ownSentence(text, room string) (Understanding, bool) {
	if len(p.wordings) == 0 {
		return Understanding{}, false
	}
	words := split(text)
	terms := segment(tag(words, english()))
	starts, ends := []int{0}, []int{len(words)}
	for i := 0; i < min(len(terms), mostCourtesies) && terms[i].is(courtesy, request); i++ {
		starts = append(starts, starts[i]+terms[i].length())
	}
	for i := 0; i < min(len(terms), mostCourtesies) && terms[len(terms)-1-i].role == courtesy; i++ {
		ends = append(ends, ends[i]-terms[len(terms)-1-i].length())
	}
	for i, start := range starts {
		for _, end := range ends {
			w, number := p.wordingOf(words[start:max(start, end)])
			if w.Sentence == nil {
				continue
			}
			polite := terms[:i].has(request) || terms.has(request) && start == 0 || terms.hasValue("please")
			wonders := slices.ContainsFunc(words, func(w word) bool { return w.asked }) && !polite && !terms.isQuestion() && !strings.HasSuffix(w.text, "?")
			if wonders {
				return Understanding{}, false
			}
			return p.propose(w.Sentence, number, room), true
		}
	}
	return Understanding{}, false
}

func (p *Parser) wordingOf(words []word) (found wording, number string) {
	if w, ok := p.wordings[spelling(words)]; ok {
		return w, ""
	}
	for i, w := range words {
		if !w.number {
			continue
		}
		if found, ok := p.wordings[spelling(words[:i])+numberMark+spelling(words[i+1:])]; ok {
			return found, w.text
		}
	}
	return wording{}, ""
}

// propose gives all that a sentence does, or nothing.
func (p *Parser) propose(s *own.Sentence, number, room string) Understanding {
	var parts []Understanding
	for _, command := range s.Do.All {
		u := p.builtIn(strings.ReplaceAll(command, own.Number, number), room, Understanding{})
		if !u.isKnown() || u.Impossible {
			return Understanding{Question: brokenSentence}
		}
		parts = append(parts, u)
	}
	for _, c := range s.Actions {
		action, err := p.call(c, number)
		if errors.Is(err, house.ErrBadParameter) && number != "" {
			return Understanding{Question: outOfRange}
		} else if err != nil {
			return Understanding{Question: brokenSentence}
		}
		parts = append(parts, proposal(action))
	}
	u := join(parts...)
	u.memory.foreign = true
	return u
}

func (p *Parser) call(c own.Call, number string) (approval.Action, error) {
	params := maps.Clone(c.Data)
	for name, value := range params {
		if text, ok := value.(string); ok && text == own.Number {
			params[name], _ = strconv.ParseFloat(number, 64) // the number was read from these digits
		} else if ok {
			params[name] = strings.ReplaceAll(text, own.Number, number)
		}
	}
	return p.house.Action(c.Action, c.Target.All, params)
}
