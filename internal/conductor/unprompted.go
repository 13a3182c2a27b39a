package conductor

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
)

const (
	// The echo of a reply may still be on its way through the ear for this long.
	echoTime = 3 * time.Second
	// "Forget that" is about a memory for this long after one was kept or recalled.
	recallTime = 2 * time.Minute
)

// Free reports that unprompted speech would cut into nothing.
func (c *Conductor) Free() bool {
	return !c.speaking() && c.thinking == nil && c.awaited == nil && c.claimed == nil
}

// volunteer speaks outside any exchange, and so opens no follow-up.
func (c *Conductor) volunteer(in Unprompted) {
	if c.now.Sub(c.lastSpoke) > echoTime {
		c.lately = ""
	}
	id := c.nextID()
	c.replies[id] = reply{to: speaker{member: in.To}, final: true, unprompted: true, rings: in.Rings}
	c.do(Begin{ID: id, To: in.To, Sources: in.Sources, Since: c.now, Chime: in.Chime, Delivered: in.Delivered})
	c.write(id, in.Text, false)
}

func (c *Conductor) ringing() bool { return c.Ringing != nil && c.Ringing() }

// aboutRinging returns the one action that these words ask for while something rings, if there is one.
func (c *Conductor) aboutRinging(text string) approval.Action {
	if c.ringing() {
		if actions := c.Understand(text, commands.Context{Room: c.Room}).Actions; len(actions) == 1 {
			return actions[0]
		}
	}
	return approval.Action{}
}

// While one rings, "the alarm" is not the burglar alarm, as it may be to the parser.
var endsRinging = regexp.MustCompile(`^(?:(?:ok|okay|please|can you|could you) )*(?:` +
	`(?:stop|dismiss|silence|mute|kill|(?:turn|switch|shut) off) ` + ringer + `|(?:(?:turn|switch|shut) )?` + ringer + ` (?:off|stop)|dismiss|i (?:m|am) (?:up|awake)` +
	`)(?: (?:now|please|thanks|thank you))*$`)

const ringer = `(?:(?:the |that |this |my )?(?:alarm clock|alarm|timer|ringing|beeping|noise)s?|it|that)`

// silences reports "stop the alarm" while one rings. That is as free as "stop", and leaves tomorrow's alarm set.
func (c *Conductor) silences(text string) bool {
	if c.ringing() && endsRinging.MatchString(strings.Join(words(text), " ")) {
		return true
	}
	action := c.aboutRinging(text)
	return (action.Type == "timer.cancel" || action.Type == "timer.cancel_alarm") && len(action.Params) == 0
}

// snoozes reports a snooze while something rings, which needs no name.
func (c *Conductor) snoozes(text string) bool { return c.aboutRinging(text).Type == "timer.snooze" }

// recalled is when a member last had a memory kept or told.
type recalled struct {
	member string
	at     time.Time
}

// forgets tells "forget that" about a memory from the "forget that" which means "never mind".
func (c *Conductor) forgets(who speaker, text string) bool {
	said := words(text)
	return who.member != "" && who.member == c.recalled.member && c.now.Sub(c.recalled.at).Abs() < recallTime &&
		len(c.tickets) == 0 && !c.ringing() &&
		commands.Control(text) == commands.Stop && slices.Contains(said, "forget") && (slices.Contains(said, "that") || slices.Contains(said, "this"))
}

// forgetsAtOnce reports a "forget that" which cut into the reply, and so needs no name.
func (c *Conductor) forgetsAtOnce(who speaker, t Turn, text string) bool {
	return (c.speaking() || t.Began.Before(c.lastSpoke)) && c.forgets(who, text)
}

func (c *Conductor) forget(x *exchange) {
	x.isOrder, x.queue = true, []conversation.Proposal{{Action: approval.Action{Type: "memory.forget", Source: approval.UserVoice}}}
	c.proposeNext(x)
}
