package event

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
)

var proofs = map[approval.Tier]string{
	approval.Voice: "a spoken yes", approval.VoiceChallenge: "one-time words", approval.PhoneTap: "a signature",
}

// Describe tells the event in one line, private text included.
func (e Event) Describe() string {
	var rest string
	label := strings.ReplaceAll(string(e.Kind), "_", " ")
	reason := strings.ReplaceAll(e.Reason, "_", " ")
	switch e.Kind {
	case Heard:
		rest = fmt.Sprintf("%s: “%s”", e.speaker(), e.Text)
	case Said:
		rest = "“" + e.Text + "”"
	case Asked:
		rest = fmt.Sprintf("for %s, to %s (%s)", proofs[e.Tier], e.Action.Describe(), e.Detail)
	case Acted, Failed, Refused:
		rest = e.Detail
		if e.Action.Type != "" {
			rest = fmt.Sprintf("%s (%s)", e.Action.Describe(), e.Detail)
		}
	case SentToPhone:
		label, rest = "to phone", fmt.Sprintf("%s: “%s”", e.Member, e.Text)
	case Authority:
		rest = cmp.Or(e.Member, "nobody")
		if e.On {
			rest += ", by " + reason
		}
	case Secure:
		rest = "off (" + reason + ")"
		if e.On {
			rest = "on"
		}
	case Visitor:
		rest = "a snapshot was kept"
	case Incident:
		rest = "two refusals in ten minutes; a file was written"
	default:
		rest = reason
	}
	return fmt.Sprintf("%-10s %s", label, rest)
}

func (e Event) speaker() string {
	switch {
	case e.Member != "":
		return fmt.Sprintf("%s (voice %.2f)", e.Member, e.Voice.Score)
	case e.Voice.Band == presence.Uncertain:
		return fmt.Sprintf("perhaps %s (voice %.2f)", e.Voice.Member, e.Voice.Score)
	default:
		return "an unknown voice"
	}
}

// Public returns only the fields that a log may hold: no words, names or payees.
func (e Event) Public() map[string]any {
	all, public := e.Fields(), map[string]any{"room": e.Room}
	for _, key := range []string{"event", "band", "type", "targets", "tier", "source", "reason", "on", "state", "latency_ms"} {
		if value, ok := all[key]; ok {
			public[key] = value
		}
	}
	if e.Kind == Authority {
		public["held"] = e.Member != ""
	}
	return public
}
