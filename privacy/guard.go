// Package privacy decides what of a reply may be spoken aloud, given who can hear.
//
// It reads text as it will be spoken, finds what is private in it, and returns the words to say and the text
// to send to the addressee's phone instead. It does no I/O: delivery is the caller's.
package privacy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/sotto/sotto/privacy/internal/detect"
)

// MaxReplyBytes is the longest reply that is checked.
const MaxReplyBytes = 1 << 20

var (
	// ErrTooLong refuses a reply over MaxReplyBytes.
	ErrTooLong = errors.New("the reply is over the limit of 1 MiB")
	// ErrClosed refuses the use of a stream after Close.
	ErrClosed = errors.New("the stream is closed")
)

// Options adjust a Guard. The zero value works.
type Options struct {
	// Pointer names where withheld text goes, as in "I've sent that to ...". The default is "your phone".
	Pointer string
	// Terms are the owner's own private words and names.
	Terms []Term
	// Classifier, if set, judges each sentence after the rules.
	Classifier Classifier
}

// A Term is a word or phrase to keep private. It matches whole words, whatever their case, accents and punctuation.
type Term struct {
	Text  string
	Level Level // Sensitive if left out
}

// A Classifier knows what rules cannot, such as a diagnosis in plain words. It is given each sentence
// without markup or look-alike letters. It can only raise a level, and a sentence on which it fails counts as secret.
// It must be safe for concurrent use.
type Classifier interface {
	Classify(sentence string) (Level, error)
}

// A Decision says what to do with a reply.
type Decision struct {
	// Say is what may be spoken.
	Say string
	// SendToPhone is the whole reply if any of it was withheld, and otherwise empty.
	SendToPhone string
	// Level and Categories describe the whole reply, whoever is listening.
	Level      Level
	Categories []Category
	// Undelivered is what to say instead of Say if SendToPhone cannot be delivered. It still withholds.
	Undelivered string
}

// A Guard checks replies. It is safe for concurrent use.
type Guard struct {
	pointer    string
	terms      detect.Terms
	classifier Classifier
	streams    *sync.Pool // spent streams, whose buffers Check reuses
}

// New returns a Guard.
func New(options Options) (*Guard, error) {
	g := &Guard{pointer: cmp.Or(strings.TrimSpace(options.Pointer), DefaultPointer), classifier: options.Classifier}
	g.streams = &sync.Pool{New: func() any { return new(Stream) }}
	for i, term := range options.Terms {
		if term.Level > Secret {
			return nil, fmt.Errorf("term %d has no valid level", i+1)
		}
		if !g.terms.Add(term.Text, detect.PersonalTerm+detect.Kind(cmp.Or(term.Level, Sensitive)-Personal)) {
			return nil, fmt.Errorf("term %d has no letter or digit", i+1)
		}
	}
	return g, nil
}

// Check decides on a whole reply. After an error nothing may be said.
func (g *Guard) Check(text string, a Audience, sources ...Source) (Decision, error) {
	if len(text) > MaxReplyBytes {
		return Decision{}, ErrTooLong
	}
	s := g.streams.Get().(*Stream)
	defer g.streams.Put(s)
	s.start(g, sources)
	return s.finish(text, a), nil
}

// Withheld returns the line for a reply that is withheld whole or cut off, and the line for when delivery fails.
func (g *Guard) Withheld() (line, undelivered string) { return g.closing("that") }

func (g *Guard) closing(what string) (line, undelivered string) {
	return "I've sent " + what + " to " + g.pointer + ".",
		"Sorry, I can't say " + what + " here, and I couldn't reach " + g.pointer + "."
}
