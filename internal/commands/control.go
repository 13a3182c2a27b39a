package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
)

// A ControlKind is something said about the assistant itself, rather than the house.
type ControlKind uint8

// The kinds of control.
const (
	NoControl ControlKind = iota
	Stop
	MicOff
	SecureOff
	Alone
	WhoAmI
)

const (
	microphone = `(?:the |your |my )?(?:mic|mike|microphone)s?`
	secure     = `(?:the )?secure(?: mode)?`
	hush       = `(?:no|wait|sh+|shush|hush|quiet|silence|be quiet|quiet down|shut up|enough|that is enough|that will do|never ?mind|abort|` +
		`(?:stop|cancel|forget|forget about|scratch)(?: it| that| this)?|stop (?:talking|speaking|reading))`
)

func turnedOff(thing string) string {
	return `(?:(?:turn|switch|shut) )?` + thing + ` off|(?:(?:turn|switch|shut) off|disable|deactivate|mute|end|exit|leave|stop|cancel) ` + thing
}

var controls = []struct {
	kind    ControlKind
	pattern pattern
}{
	{MicOff, lazy.Regexp(`^(?:` + turnedOff(microphone) + `|stop listening(?: to (?:me|us))?|do not listen(?: to (?:me|us))?|mute yourself)$`)},
	{SecureOff, lazy.Regexp(`^(?:` + turnedOff(secure) + `)$`)},
	{Stop, lazy.Regexp(`^` + hush + `(?: ` + hush + `)*$`)},
	{Alone, lazy.Regexp(`^(?:i am (?:all |home |here )?(?:alone|by myself|on my own)|it is (?:only )?me here|(?:there is )?(?:nobody|no 1) else (?:is )?(?:here|around))(?: here| in here| in the room)?$`)},
	{WhoAmI, lazy.Regexp(`^(?:who am i|(?:do you know|tell me) who (?:i am|this is)|who is (?:this|speaking|talking)|what is my name|do you (?:know my name|recogni[sz]e (?:me|my voice)))$`)},
}

// Control recognises a text that is nothing but a control: "stop", but not "stop the music".
func Control(text string) ControlKind {
	if len(text) > longestText {
		return NoControl
	}
	words := split(text)
	terms := segment(tag(words, english()))
	said := segment(filter(terms, func(t term) bool { return !t.is(courtesy, request) })).text()
	for _, c := range controls {
		if !c.pattern().MatchString(said) {
			continue
		}
		// A bare "no" answers a question. Being alone loosens privacy, so it must be stated outright.
		doubtful := slices.ContainsFunc(terms, func(t term) bool { return t.asked || t.role == request || t.text == "maybe" || t.text == "possibly" })
		if c.kind == Stop && strings.Trim(said, "no ") == "" || c.kind == Alone && doubtful {
			return NoControl
		}
		return c.kind
	}
	return NoControl
}
