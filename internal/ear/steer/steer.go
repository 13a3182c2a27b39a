// Package steer corrects a free reading towards the words that are expected. Spelling only
// nominates a correction: the recogniser must find it nearly as likely as what it read.
package steer

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/ear/recogniser"
	"github.com/sotto/sotto/internal/prose"
)

// How much less likely than the free reading a correction may be, in natural log units.
// Mishearing a refusal costs nothing, and mishearing consent a great deal.
const (
	refusalMargin   = 3.4
	consentMargin   = 0
	challengeMargin = 8
	stopMargin      = 2
	overEchoMargin  = 6 // for "stop", which is then hard to hear and cheap to obey
	nameMargin      = 3
	oppositeMargin  = 1   // by which "off" must beat "on" to be put in
	doubtMargin     = 0.4 // and to be left in

	overSpeechSlack = 2  // other speech makes the right words less likely
	callMargin      = 6  // for a reading that begins with the name,
	callFloor       = -9 // which must itself be this likely
)

// Expected holds what is likely to be said.
type Expected struct {
	Name       string
	Answers    []string
	Phrases    []string
	OverEcho   bool // someone is talking over the assistant
	OverSpeech bool // or over someone else
	Closely    bool // a first reading made no sense, so every phrase is worth scoring
	Grammar    Grammar
}

// A Result is a corrected reading.
type Result struct {
	recogniser.Reading
	Command bool // it is a known command, or was corrected to a phrase
	Answer  bool // it is an expected answer, or a bare "stop"
}

type steering struct {
	utterance *recogniser.Utterance
	heard     recogniser.Reading
	slack     float64 // added to the margins of commands
	err       error
}

// Correct returns what was said in an utterance, given its free reading.
func Correct(u *recogniser.Utterance, free recogniser.Reading, e Expected) (Result, error) {
	s := &steering{utterance: u, heard: free}
	answered, known := s.answer(e.Answers) || s.stop(e.OverEcho), false
	if !answered {
		if e.OverSpeech {
			s.slack = overSpeechSlack
		}
		s.name(e)
		known = s.command(e) || e.OverSpeech && s.call(e)
	}
	return Result{Reading: s.heard, Answer: answered, Command: known}, s.err
}

// command corrects only what makes no sense as it was read.
func (s *steering) command(e Expected) (known bool) {
	if e.Closely && s.search(e) {
		return true
	}
	if e.Grammar != nil && e.Grammar.Understands(s.heard.Text) {
		if !e.dictates(s.heard.Text) {
			s.tidy(e)
			s.doubt()
		}
		return true
	}
	if e.dictates(s.heard.Text) {
		return false
	}
	return e.Grammar != nil && s.rival(e) || s.prefer(nominate(s.heard.Text, e.Phrases, e.Name))
}

func (e Expected) dictates(text string) bool { return e.Grammar != nil && e.Grammar.Dictates(text) }

// call reads the sound again as if it began with the name, since the other speaker's words run into it.
// Only a command is worth that.
func (s *steering) call(e Expected) bool {
	if s.err != nil || e.Name == "" || e.Grammar == nil || e.dictates(s.heard.Text) || mentions(Words(s.heard.Text), Words(e.Name)) {
		return false
	}
	free := s.heard
	s.heard, s.err = s.utterance.ReadAfter(e.Name, callFloor)
	if s.heard.Text != "" && s.heard.Score > free.Score-callMargin && s.heard.Text != free.Text && s.command(e) &&
		e.Grammar.Understands(s.heard.Text) && keepsRefusals(Words(free.Text), Words(s.heard.Text)) {
		return true
	}
	s.heard = free
	return false
}

// score returns the likeliest of texts that lies above floor.
func (s *steering) score(texts []string, floor float64) (best recogniser.Reading, found bool) {
	if s.err == nil {
		best, s.err = s.utterance.Choose(texts, floor)
	}
	return best, best.Text != ""
}

// adopt replaces what was heard by the likeliest of texts within margin.
func (s *steering) adopt(texts []string, margin float64) bool {
	best, found := s.score(texts, s.heard.Score-margin)
	if found && !s.reads(best.Text) {
		s.heard = best
	}
	return found
}

func (s *steering) reads(text string) bool {
	return prose.Letters(text) == prose.Letters(s.heard.Text)
}

// answer looks for a refusal before a yes, so that doubt between yes and no is a no.
func (s *steering) answer(answers []string) bool {
	heard := Words(s.heard.Text)
	var noes, consents, challenges []string
	for _, answer := range answers {
		words := Words(answer)
		switch kind := approval.ClassifyAnswer(answer); {
		case kind == approval.No:
			noes = append(noes, answer)
		case kind == approval.Yes || len(words) == 1:
			if len(heard) <= len(words) && keepsMeaning(heard, words) {
				consents = append(consents, answer)
			}
		// A noun may be heard as small words, as "summer" is as "some are", so only a refusal among them counts.
		case soundsLike(heard, words) && !slices.ContainsFunc(heard, isRefusal):
			challenges = append(challenges, answer)
		}
	}
	return s.adopt(challenges, challengeMargin) || s.adopt(noes, refusalMargin) ||
		s.adopt(consents, consentMargin) || slices.ContainsFunc(answers, s.reads)
}

func (s *steering) stop(overEcho bool) bool {
	if overEcho {
		return s.adopt([]string{"stop"}, overEchoMargin)
	}
	heard := Words(s.heard.Text)
	return len(heard) == 1 && keepsMeaning(heard, []string{"stop"}) && s.adopt([]string{"stop"}, stopMargin)
}

// name listens for the name in place of the first or last word or two, unless the last are dictated.
func (s *steering) name(e Expected) {
	name := e.Name
	if name == "" || contains(Words(s.heard.Text), Words(name)) {
		return
	}
	heard, want := strings.Fields(s.heard.Text), sound(Words(name))
	var texts []string
	dictated := e.dictates(s.heard.Text)
	for n := 1; n <= min(len(heard), len(Words(name))+1); n++ {
		for _, from := range []int{0, len(heard) - n} {
			words := Words(strings.Join(heard[from:from+n], " "))
			if (from == 0 || !dictated) && keepsMeaning(words, nil) && 2*distance(sound(words), want) <= len(want) {
				texts = append(texts, replace(heard, from, from+n, name))
			}
		}
	}
	s.adopt(texts, nameMargin)
}

// replace puts text in place of words[from:to], keeping the punctuation that followed them.
func replace(words []string, from, to int, text string) string {
	last := words[to-1]
	text += last[len(strings.TrimRight(last, ".,?!")):]
	return strings.Join(slices.Concat(words[:from], []string{text}, words[to:]), " ")
}

func isRefusal(word string) bool { return approval.ClassifyAnswer(word) == approval.No }
