package conductor

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

const (
	// The echo of a reply may still be on its way through the ear for this long.
	echoTime = 3 * time.Second
	// "Forget that" is about a memory for this long after one was kept or recalled.
	recallTime = 2 * time.Minute
	// A snooze up to this long is a lesser "stop", and as free: a sleepy word in the dark proves nothing.
	longestFreeSnooze = 30 * time.Minute
)

// UsualSnooze is the length of a snooze that names none.
const UsualSnooze = 9 * time.Minute

// Free reports that unprompted speech would cut into nothing.
func (c *Conductor) Free() bool {
	return !c.speaking() && c.thinking == nil && c.awaited == nil && c.claimed == nil && c.dictation == nil
}

// volunteer speaks outside any exchange, and so opens no follow-up.
func (c *Conductor) volunteer(in Unprompted) {
	if c.now.Sub(c.lastSpoke) > echoTime {
		c.lately = ""
	}
	if len(in.Held) > 0 {
		c.announce(in.Held)
	} else {
		c.announced.replaced = true
	}
	id := c.nextID()
	c.replies[id] = reply{to: speaker{member: in.To}, final: true, unprompted: true, rings: in.Rings, aboutHeld: len(in.Held) > 0}
	c.do(Begin{ID: id, To: in.To, Sources: in.Sources, Since: c.now, Chime: in.Chime, Delivered: in.Delivered})
	c.write(id, in.Text, false)
}

func (c *Conductor) ringing() bool { return c.Ringing != nil && c.Ringing() }

// aboutRinging returns the one action that these words ask for while something rings, if there is one.
func (c *Conductor) aboutRinging(text string) approval.Action {
	if c.ringing() {
		if actions := c.Understand(asSnooze(text), commands.Context{Room: c.Room}).Actions; len(actions) == 1 {
			return actions[0]
		}
	}
	return approval.Action{}
}

var moreMinutes = lazy.Regexp(`^(?:(?:just|give me|ok|okay|please) )*(?:(.+) more (minutes?)|another (.+) (minutes?)|(.+) (minutes?) more)(?: please)?$`)

// asSnooze rewords "five more minutes", which asks for a snooze only while something rings.
func asSnooze(text string) string {
	if match := moreMinutes().FindStringSubmatch(strings.Join(prose.Words(text), " ")); match != nil {
		return "snooze for " + strings.Join(prose.Words(strings.Join(match[1:], " ")), " ")
	}
	return text
}

// While one rings, "the alarm" is not the burglar alarm, as it may be to the parser.
var endsRinging = lazy.Regexp(`^(?:(?:ok|okay|please|can you|could you) )*(?:` +
	`(?:stop|dismiss|silence|mute|kill|(?:turn|switch|shut) off) ` + ringer + `|(?:(?:turn|switch|shut) )?` + ringer + ` (?:off|stop)|dismiss|i (?:m|am) (?:up|awake)` +
	`)(?: (?:now|please|thanks|thank you))*$`)

const ringer = `(?:(?:the |that |this |my )?(?:alarm clock|alarm|timer|ringing|beeping|noise)s?|it|that)`

// silences reports "stop the alarm" while one rings. That is as free as "stop", and leaves tomorrow's alarm set.
func (c *Conductor) silences(text string) bool {
	if c.ringing() && endsRinging().MatchString(strings.Join(prose.Words(text), " ")) {
		return true
	}
	action := c.aboutRinging(text)
	return (action.Type == "timer.cancel" || action.Type == "timer.cancel_alarm") && len(action.Params) == 0
}

// snoozes reports a snooze while something rings, which needs no name.
func (c *Conductor) snoozes(text string) bool { return c.aboutRinging(text).Type == "timer.snooze" }

// freeSnooze is the length of a snooze that anyone may ask for, or zero.
func (c *Conductor) freeSnooze(text string) time.Duration {
	action, length := c.aboutRinging(text), UsualSnooze
	if seconds, said := action.Params["duration"].(int); said {
		length = time.Duration(seconds) * time.Second
	}
	if action.Type != "timer.snooze" || length > longestFreeSnooze || length%time.Minute != 0 {
		return 0
	}
	return length
}

func (c *Conductor) snooze(x *exchange, length time.Duration) {
	c.do(Silence{For: length})
	line := fmt.Sprintf("Snoozed for %d minutes.", length/time.Minute)
	if length == time.Minute {
		line = "Snoozed for 1 minute."
	}
	c.say(x, reply{}, line)
}

// takesBack tells "cancel it" about the timer, alarm or reminder just set from the "cancel it" which means "stop".
func (c *Conductor) takesBack(who speaker, text string) bool {
	return slices.Contains(prose.Words(text), "cancel") && slices.ContainsFunc(c.understandInContext(who, text).Actions, func(a approval.Action) bool {
		return slices.Contains([]string{"timer.cancel", "timer.cancel_alarm", "reminder.cancel"}, a.Type) && len(a.Params) > 0
	})
}

// recalled is when a member last had a memory kept or told.
type recalled struct {
	member string
	at     time.Time
}

// forgets tells "forget that" about a memory from the "forget that" which means "never mind".
func (c *Conductor) forgets(who speaker, text string) bool {
	said := prose.Words(text)
	return who.member != "" && who.member == c.recalled.member && c.now.Sub(c.recalled.at).Abs() < recallTime &&
		len(c.tickets) == 0 && !c.ringing() &&
		commands.Control(text) == commands.Stop && slices.Contains(said, "forget") && (slices.Contains(said, "that") || slices.Contains(said, "this"))
}

// forgetsAtOnce reports a "forget that" which cut into the reply, and so needs no name.
func (c *Conductor) forgetsAtOnce(who speaker, t Turn, text string) bool {
	return (c.speaking() || t.Began.Before(c.lastSpoke)) && c.forgets(who, text)
}

func (c *Conductor) forget(x *exchange) {
	c.proposeOne(x, conversation.Proposal{Action: approval.Action{Type: "memory.forget", Source: approval.UserVoice}})
}
