package privacy

import (
	"strings"

	"github.com/sotto/sotto/privacy/internal/detect"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// A Stream checks one reply while it is being written. For one audience, what Write and Close give to say
// adds up to what Check says, wherever the text is split. It is not safe for concurrent use.
type Stream struct {
	guard   *Guard
	text    strings.Builder
	scanner detect.Scanner
	err     error

	tagged     detect.Kinds // from the sources and a failed classifier
	classified Level        // the most that the classifier has answered
	// floors holds for each sentence the level that it has whatever its values are:
	// that of the sources, and of the private topics and secrets up to it.
	floors   []Level
	floor    Level
	released int // how many sentences have been let through
}

// Stream starts checking a reply that arrives in pieces.
func (g *Guard) Stream(sources ...Source) *Stream {
	s := new(Stream)
	s.start(g, sources)
	return s
}

func (s *Stream) start(g *Guard, sources []Source) {
	*s = Stream{guard: g, scanner: s.scanner, floors: s.floors[:0]}
	s.scanner.Reset(&g.terms)
	for _, source := range sources {
		s.tagged |= source.kind()
	}
	s.floor = levelOf(s.tagged)
}

// Write adds a piece of the reply and returns the whole sentences, or opening words, that may be spoken now.
// The audience may differ from call to call. After an error nothing more may be said.
func (s *Stream) Write(chunk string, a Audience) (say string, err error) {
	if s.err == nil && s.text.Len()+len(chunk) > MaxReplyBytes {
		s.err = ErrTooLong
	}
	if s.err != nil {
		return "", s.err
	}
	s.text.WriteString(chunk)
	return s.advance(s.text.String(), false, a), nil
}

// Close ends the reply. The decision's Say and Undelivered cover only what Write has not released.
func (s *Stream) Close(a Audience) (Decision, error) {
	if s.err != nil {
		return Decision{}, s.err
	}
	s.err = ErrClosed
	return s.finish(s.text.String(), a), nil
}

// Level is the highest level of the sentences so far, and at least the sources' floor.
func (s *Stream) Level() Level { return max(s.floor, levelOf(s.scanner.Found())) }

// advance reads the new part of text and releases the sentences that nothing later could make too private.
func (s *Stream) advance(text string, final bool, a Audience) string {
	s.scanner.Scan(text, final)
	sentences := s.scanner.Sentences
	for _, sentence := range sentences[len(s.floors):] {
		s.floor = max(s.floor, lastingLevel(sentence.Kinds))
		if !sentence.Opener {
			s.classify(text[sentence.Start:sentence.End])
		}
		s.floors = append(s.floors, s.floor)
	}
	from := s.offset()
	for ; s.released < len(sentences); s.released++ {
		if !a.MayHear(max(s.floors[s.released], levelOf(sentences[s.released].Kinds.AtWorst()))) {
			break
		}
	}
	return text[from:s.offset()]
}

func (s *Stream) classify(sentence string) {
	if s.guard.classifier == nil || s.floor == Secret {
		return
	}
	if sentence = spoken.Plain(sentence); sentence == "" {
		return
	}
	level, err := s.guard.classifier.Classify(sentence)
	if err != nil || level > Secret {
		s.tagged |= detect.Unchecked.Set()
		s.floor = Secret
		return
	}
	s.classified = max(s.classified, level)
	s.floor = max(s.floor, level)
}

// offset is where the text that has not been released begins.
func (s *Stream) offset() int {
	if s.released == 0 {
		return 0
	}
	return s.scanner.Sentences[s.released-1].End
}

func (s *Stream) finish(text string, a Audience) Decision {
	from := s.offset()
	released := s.advance(text, true, a)
	d := Decision{Say: text[from:], Level: s.Level(), Categories: categoriesOf(s.tagged | s.scanner.Found())}
	if s.classified > Public {
		d.Categories = append(d.Categories, CategoryClassified)
	}
	if !a.MayHear(d.Level) {
		if say, undelivered, withheld := s.redact(text, a); withheld {
			d.Say, d.Undelivered, d.SendToPhone = released+say, released+undelivered, text
		}
	}
	return d
}
