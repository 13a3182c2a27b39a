package conversation

import "strings"

// Clauses wait for the rest of their sentence, but never for more text than this.
const maxHeldBytes = 400

// A speech passes a model's text on clause by clause, up to the first claim that something was done.
// A clause goes out only once the next has begun, so the words just before a tool call are never said.
type speech struct {
	say      func(string)
	evidence evidence

	thoughts thoughtFilter
	clause   []byte
	mark     byte   // the punctuation that may end the clause
	gap      bool   // white space has followed the mark
	held     string // clauses that a claim may yet complete
	lead     string // the plain words last said, while their sentence goes on
	claimed  claim
	dropped  string // the words that made the claim
	said     bool
}

func (s *speech) write(chunk string) {
	for _, b := range []byte(s.thoughts.write(chunk)) {
		space := b == ' ' || b == '\t' || b == '\n' || b == '\r'
		if s.gap && !space {
			s.endClause()
		}
		if s.claimed != noClaim {
			return
		}
		switch {
		case space && len(s.clause) == 0:
			continue
		case b == '\n' && s.mark == 0:
			s.mark, s.gap = b, true
		case space:
			s.gap = s.mark != 0
		case strings.IndexByte(".!?,;:", b) >= 0:
			s.mark = b
		case strings.IndexByte(`"')*`, b) < 0:
			s.mark = 0
		}
		s.clause = append(s.clause, b)
	}
}

func (s *speech) endClause() {
	s.held += string(s.clause)
	midSentence := strings.IndexByte(",;:", s.mark) >= 0
	s.clause, s.mark, s.gap = s.clause[:0], 0, false
	words := plain(s.held)
	switch s.claimed = claimIn(s.lead, words, s.evidence); {
	case s.claimed != noClaim:
		s.held, s.dropped = "", s.held
	case len(s.held) > maxHeldBytes || !mayLeadToClaim(words, midSentence):
		if s.lead += " " + words; !midSentence {
			s.lead = ""
		}
		s.release()
	}
}

func (s *speech) release() {
	if s.held != "" {
		s.say(s.held)
		s.held, s.said = "", true
	}
}

// finish says what is left of a reply that called no tool. A cut-off one stops at its last whole clause.
func (s *speech) finish(cutOff bool) {
	if s.claimed != noClaim || cutOff && s.said {
		return
	}
	s.endClause()
	s.release()
}
