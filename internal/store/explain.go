package store

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sotto/sotto/approval"
)

// The wording of codes. One that is not listed is shown as it is.
var (
	tierWords = map[string]string{
		"none":            "needs no further proof",
		"voice":           "needs a spoken yes",
		"voice_challenge": "needs one-time words",
		"phone_tap":       "needs a signature from the phone",
		"deny":            "is never allowed",
	}
	sourceWords = map[string]string{
		"agent_initiated": "The proposal was an agent's own, which raises the tier.",
		"from_content":    "The proposal came from outside text, which raises the tier.",
	}
	proofWords = map[string]string{
		"none":            "none beyond who was asking",
		"voice":           "a spoken yes",
		"voice_challenge": "one-time words",
		"phone_tap":       "a signature from the phone",
	}
	causeWords = map[approval.Cause]string{
		approval.CausePolicy:          "the policy says so",
		approval.CauseYes:             "the asker said yes",
		approval.CauseChallenge:       "the asker said the one-time words",
		approval.CauseTap:             "a registered key signed for it",
		approval.CauseCannotSpeak:     "no voice could be checked",
		approval.CausePrivateReadBack: "the read-back was too private for the room",
		approval.CauseLongReadBack:    "the read-back was too long to say",
		approval.CauseTooManyAttempts: "there were too many spoken attempts",
		approval.CauseUnclear:         "the answer was unclear",
		approval.CauseWrongWords:      "the one-time words were wrong",
		approval.CauseDoubtfulVoice:   "the voice was not surely the asker's",
		approval.CauseSecondVoice:     "a second voice was heard in the answer",
		approval.CauseEarlyAnswer:     "the answer began before the read-back ended",
		approval.CauseDenied:          "the policy denies it",
		approval.CauseNoApprover:      "nobody could approve it",
		approval.CauseNo:              "somebody said no",
		approval.CauseCancelled:       "it was cancelled",
		approval.CauseVoided:          "a restart voided it",
		approval.CauseKeyRevoked:      "the key that signed was revoked",
		approval.CausePolicyChanged:   "the policy changed meanwhile",
		approval.CauseSilence:         "nobody answered",
		approval.CauseNoTap:           "the phone did not answer in time",
		approval.CauseUnspent:         "the permit expired unused",
	}
)

// Explain says in plain sentences what the entry records.
func (e Entry) Explain() string {
	if e.Altered {
		return "This entry was changed after it was written, and cannot be believed."
	}
	sentences := []string{e.headline()}
	if e.Tier != "" && e.Kind != KindActed && e.Kind != KindFailed {
		rule := "By the policy"
		if e.Rule != "" {
			rule = "By the rule " + e.Rule
		}
		sentences = append(sentences, fmt.Sprintf("%s, it %s.", rule, cmp.Or(tierWords[e.Tier], "has the tier "+e.Tier)))
		if source := sourceWords[e.Source]; source != "" {
			sentences = append(sentences, source)
		}
	}
	if e.Proof != "" {
		sentences = append(sentences, "Proof: "+cmp.Or(proofWords[e.Proof], spaced(e.Proof))+".")
	}
	if cause := approval.Cause(e.Cause); cause != "" && cause != approval.CausePolicy {
		sentences = append(sentences, "Reason: "+cmp.Or(causeWords[cause], spaced(e.Cause))+".")
	}
	return strings.Join(sentences, " ")
}

func (e Entry) headline() string {
	who, where := cmp.Or(e.Member, "a guest"), ""
	if e.Room != "" {
		where = " in the " + e.Room
	}
	action := cmp.Or(e.Type, "a request")
	if len(e.Targets) > 0 {
		action += " on " + strings.Join(e.Targets, ", ")
	}
	switch e.Kind {
	case KindAsked:
		return fmt.Sprintf("Asked for proof of %s, for %s%s.", action, who, where)
	case KindAllowed:
		return fmt.Sprintf("Allowed %s, for %s%s.", action, who, where)
	case KindRefused:
		return fmt.Sprintf("Refused %s, for %s%s.", action, who, where)
	case KindActed:
		return fmt.Sprintf("Ran %s, for %s%s.", action, who, where)
	case KindFailed:
		return fmt.Sprintf("Tried %s, for %s%s, and it failed.", action, who, where)
	case KindAuthority:
		return fmt.Sprintf("Authority%s passed to %s.", where, cmp.Or(e.Member, "nobody"))
	case KindSecure:
		return fmt.Sprintf("Secure%s %s.", where, switched(e.Type))
	case KindMicrophone:
		return fmt.Sprintf("The microphone%s %s.", where, switched(e.Type))
	case KindVisitor:
		return fmt.Sprintf("A visitor was seen%s.", where)
	case KindIncident:
		return fmt.Sprintf("Repeated refusals%s were written to an incident file.", where)
	case KindEnrolled:
		return fmt.Sprintf("Enrolled %s: %s.", who, spaced(strings.Join(e.Targets, ", ")))
	default:
		return fmt.Sprintf("Recorded %s%s.", strings.TrimSpace(spaced(e.Kind)+" "+e.Type), where)
	}
}

func switched(state string) string {
	if state == "" {
		return "changed"
	}
	return "was set to " + spaced(state)
}

func spaced(code string) string { return strings.ReplaceAll(code, "_", " ") }
