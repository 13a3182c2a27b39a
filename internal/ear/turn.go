package ear

import (
	"errors"
	"time"

	"github.com/sotto/sotto/internal/ear/steer"
	"github.com/sotto/sotto/presence"
)

// Why a turn is voided.
var (
	ErrGap     = errors.New("some of the audio was lost")
	ErrTooLong = errors.New("the turn is over the limit of 60 s")
	ErrNoWords = errors.New("the sound held no words")
)

// Hints tell the ear what is likely to be said, and by whom.
type Hints struct {
	Name     string                 // the assistant's spoken name
	Answers  []string               // expected whole answers, which are scored against the audio
	Phrases  []string               // sentences and names of the house, which steer recognition
	Complete func(text string) bool // whether text is a whole command with its target named
	Grammar  steer.Grammar          // the known commands, which are preferred to nonsense that sounds like them
	Speaking bool                   // the assistant is talking
	Voices   Gallery

	overEcho   bool // the sound stood out over the assistant's voice
	overSpeech bool // or over someone else's
	closely    bool // a first reading made no sense
}

// A Kind says what happened to a turn. Every Started is followed by one Ended or Voided.
type Kind uint8

// The kinds of event.
const (
	Started Kind = iota + 1 // someone began to speak
	Partial                 // the most recent words, only while the assistant is talking
	Ended
	Voided
	Guessed // the turn as it will end if no more speech comes; nothing may be done or said on it
	Resumed // the last guess is off
)

func (k Kind) String() string {
	return map[Kind]string{
		Started: "started", Partial: "partial", Ended: "ended", Voided: "voided", Guessed: "guessed", Resumed: "resumed",
	}[k]
}

// An Event is a step in the life of a turn.
type Event struct {
	Kind Kind
	Turn Turn
}

// A Turn is what one voice said.
type Turn struct {
	Text        string
	Stamp       presence.Stamp
	Start, End  time.Duration // of the speech, in stream time since NewListener
	Own         bool          // the voice is the assistant's
	SecondVoice bool          // another voice was heard and cut out
	Unstamped   bool          // there is no voice model
	Err         error         // why the turn was voided
	Stages      Stages

	unsure bool // of the words
}

// Stages says when the work on a turn began and when each part of it ended, by the machine's clock.
// They are for timelines, and decide nothing. A part that did not run is zero.
type Stages struct{ Began, Recognised, Stamped, Judged time.Time }
