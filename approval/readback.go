package approval

import (
	"cmp"
	"strings"

	"github.com/sotto/sotto/privacy"
)

// maxReadBack is about fifteen seconds of speech. Nobody checks more than that by ear.
const maxReadBack = 240

// readBack says where the action came from and what it does, and ends with what to answer.
func readBack(a *Action, challenge string) string {
	if challenge == "" {
		return prefaceTo(a) + "Shall I " + a.Describe() + "?"
	}
	return prefaceTo(a) + "To " + a.Describe() + ", repeat after me: " + challenge + "."
}

// phoneReadBack is for a request that can be read back, though not answered, aloud.
func phoneReadBack(r *Request) string {
	return prefaceTo(&r.Action) + "This would " + r.Action.Describe() + ". " + phoneLine(r)
}

func prefaceTo(a *Action) (preface string) {
	switch {
	case a.Source == FromContent || a.Origin != "":
		preface = "This comes from " + cmp.Or(shown(a.Origin), "outside text") + ". "
	case a.Source == AgentInitiated:
		preface = "You didn't ask for this. "
	}
	if a.Counterparty != "" && !a.KnownCounterparty {
		preface += "I don't know " + shown(a.Counterparty) + ". "
	}
	return preface
}

// unspeakable returns why a read-back must be shown on the phone, or "".
func (g *Guard) unspeakable(p *Policy, ask *Ask, readBack string) Cause {
	// A backslash marks a character that cannot be heard.
	if len(readBack) > maxReadBack || strings.Contains(readBack, `\`) {
		return CauseLongReadBack
	}
	if ask.Audience.MayHear(privacy.Secret) {
		return ""
	}
	if !ask.Audience.MayHear(p.ReadBackLevel(ask.Action.Type)) {
		return CausePrivateReadBack
	}
	if decision, err := g.config.Privacy.Check(readBack, ask.Audience, ask.Sources...); err != nil || decision.SendToPhone != "" {
		return CausePrivateReadBack
	}
	return ""
}

// ReadBackLevel is the least privacy that any account of this type of action needs, whatever its words.
func (p *Policy) ReadBackLevel(actionType string) privacy.Level {
	if tool, _ := p.tool(actionType); p.privateTypes.match(actionType) || p.privateTypes.match(tool.CountsAs) {
		return p.privateLevel
	}
	return privacy.Public
}

// The remaining lines name nothing about the action, so any room may hear them.

func phoneLine(r *Request) string {
	var why string
	switch r.Cause {
	case CauseUnclear, CauseEarlyAnswer:
		why = "I didn't get a clear answer. "
	case CauseWrongWords:
		why = "Those weren't the words. "
	case CauseDoubtfulVoice, CauseSecondVoice:
		why = "I can't be sure that was you. "
	}
	place := privacy.At(r.Pointer)
	if r.Approver != r.Asker.User {
		return why + "That needs approval " + strings.Replace(place, "your ", "an owner's ", 1) + "."
	}
	return why + "Please approve that " + place + "."
}

func closingLine(cause Cause) string {
	switch cause {
	case CauseNo, CauseCancelled:
		return "Okay, I won't."
	case CauseDenied, CausePolicyChanged:
		return "I'm not allowed to do that."
	case CauseNoApprover:
		return "That needs an owner's approval, so I did nothing."
	case CauseSilence, CauseNoTap:
		return "I got no answer, so I did nothing."
	}
	return "That approval no longer holds, so I did nothing."
}
