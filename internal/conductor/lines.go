package conductor

import (
	"errors"
	"strings"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/privacy"
)

// LineYes answers the bare name.
const LineYes = "Yes?"

// What the assistant says of its own accord. No line for a guest names anyone.
const (
	lineSayMore             = "I'm not sure who's speaking. Could you say that again, with a few more words?"
	lineGuest               = "Sorry, I can only do that for someone I know."
	lineNeedAuthority       = "I need to see you first, or you can unlock me with your key."
	lineCannotBeSure        = "I can't be sure who you are."
	lineUnattributedUnknown = "I can't tell voices apart here, so I can only pass on simple commands."
	lineOkay                = "Okay."
	lineMicOff              = "The microphone is off."
	lineSecureOff           = "Secure is off."
	lineNothingDone         = "I can't do that, so nothing was done."
	lineNothingWasDone      = "Nothing was done."
	lineCancelled           = "Cancelled. Nothing was done."
	lineNoAnswer            = "Sorry, I have no answer to that."
)

// What it says of coding agents. None of these names one.
const (
	lineNoAgent             = "That agent is gone, or was never here."
	lineOwnersOnly          = "Only an owner can do that."
	lineAgentsPaused        = "Paused. It takes a signature to resume."
	lineDenied              = "Denied."
	lineDeniedWithReason    = "Denied, with your reason."
	lineDeniedWithoutReason = "Denied. I pass on a reason only from an owner I'm sure of."
	lineVoiceCannotAllow    = "A voice can't allow that. It takes your passkey or key."
	lineNothingSent         = "Nothing was sent."
	lineNoMessage           = "I heard no message. " + lineNothingSent
	lineDictationLost       = "I missed part of that. " + lineNothingSent
	lineDictationTooLong    = "That is too long for one message. " + lineNothingSent
)

// What the language model is told in place of a result.
const (
	noteOnPhone = "Not done. It waits for approval by passkey."
	noteRefused = "Not done. It was refused."
	noteFailed  = "It failed."
	noteUnknown = "It may or may not have been done. Do not try again."
)

func lineYouAre(member string) string { return "You're " + prose.Capital(member) + "." }

func lineAlone(room privacy.Room) string {
	if room == privacy.Alone {
		return "All right. I'll speak freely for a minute."
	}
	return "I noticed someone else just now, so I'll stay discreet."
}

func lineModelTrouble(err error) string {
	switch {
	case errors.Is(err, conversation.ErrLoading):
		return "I can't chat yet: my language model is still loading."
	case errors.Is(err, conversation.ErrOverflow):
		return "That is more than my language model can hold. It may have too many tools."
	case errors.Is(err, conversation.ErrUnavailable):
		return "I can't chat without a language model, but house commands still work."
	default:
		return "Sorry, I lost my train of thought. Nothing was done."
	}
}

func lineDiscreet(pointer string) string {
	return "Discreet mode is on, so private things still go to " + pointer + "."
}

func lineOnPhone(standing gate.Standing, r gate.Ruling, pointer string) string {
	asked := "I've asked " + pointer + "."
	if pointer != privacy.DefaultPointer {
		asked = "I've left the request " + privacy.At(pointer) + "."
	}
	switch {
	case standing == gate.Unattributed:
		return "I can't tell who's asking, so " + strings.Replace(asked, "your ", "the owner's ", 1)
	case standing == gate.VoiceAlone && r.Approver == r.Member:
		return "I can't see you, so " + asked
	default:
		return r.Say
	}
}

func lineRefused(r gate.Ruling) string {
	switch {
	case r.Say != "":
		return r.Say
	case r.Cause == gate.NotAMember:
		return lineGuest
	case r.Cause == gate.CannotDo:
		return lineNothingDone
	case r.Cause == gate.SaidNo:
		return lineCancelled
	default:
		return "Nothing was done: " + gate.Explain(r.Cause) + "."
	}
}
