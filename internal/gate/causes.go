package gate

import (
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
)

// The gate's own causes, beside those of package approval.
const (
	NotAMember   approval.Cause = "guest"
	Uncertain    approval.Cause = "uncertain_voice"
	CannotDo     approval.Cause = "cannot_do"
	NoAuthority  approval.Cause = "no_authority"
	NoVoiceModel approval.Cause = "unattributed"
	NoKey        approval.Cause = "no_key"
	SaidNo                      = approval.CauseNo
	Restarted    approval.Cause = "restart"
	Busy         approval.Cause = "too_many_waiting"
	NoRecord     approval.Cause = "cannot_record"
	BadPermit    approval.Cause = "bad_permit"
	ToolFailed   approval.Cause = "tool_failed"
	Unknown      approval.Cause = store.CauseUnknown
)

var explanations = map[approval.Cause]string{
	NotAMember:   "a guest may not ask for that",
	Uncertain:    "the voice may be a member's, but that is not certain",
	CannotDo:     "there is no such device or tool",
	NoAuthority:  "the voice is known, but a voice alone gives no authority",
	NoVoiceModel: "there is no voice model to tell who asked",
	NoKey:        "it needs a phone or key, and none is enrolled",
	SaidNo:       "somebody said no",
	Restarted:    "the assistant stopped",
	Busy:         "too many requests are waiting",
	NoRecord:     "it could not be recorded",
	BadPermit:    "its permit no longer held",
	ToolFailed:   "the tool failed",
	Unknown:      "whether it was done is unknown",

	approval.CausePolicy:          "the policy asks for this much proof",
	approval.CauseYes:             "a plain yes in the requester's voice",
	approval.CauseChallenge:       "the one-time words in the requester's voice",
	approval.CauseTap:             "a signature from an enrolled key",
	approval.CauseSignedBefore:    "an earlier signature that covers it",
	approval.CauseCannotSpeak:     "a spoken answer could not be checked",
	approval.CausePrivateReadBack: "the read-back is too private for the room",
	approval.CauseLongReadBack:    "the read-back is too long to say",
	approval.CauseTooManyAttempts: "there were too many failed attempts",
	approval.CauseUnclear:         "the answer was no plain yes",
	approval.CauseWrongWords:      "those were not the one-time words",
	approval.CauseDoubtfulVoice:   "the answer may not be in the requester's voice",
	approval.CauseSecondVoice:     "the answer held a second voice",
	approval.CauseEarlyAnswer:     "the answer began before the read-back ended",
	approval.CauseDenied:          "the policy denies it",
	approval.CauseNoApprover:      "nobody can approve it",
	approval.CauseKeyRevoked:      "the key was revoked",
	approval.CausePolicyChanged:   "the policy has changed",
	approval.CauseSilence:         "no answer came",
	approval.CauseNoTap:           "no signature came in time",
	approval.CauseUnspent:         "its permit ran out",
}

// Explain puts a cause into words.
func Explain(cause approval.Cause) string {
	if words, ok := explanations[cause]; ok {
		return words
	}
	return strings.ReplaceAll(string(cause), "_", " ")
}

// A refusal is the gate's own no, as an error.
type refusal approval.Cause

func (r refusal) Error() string { return Explain(approval.Cause(r)) }
