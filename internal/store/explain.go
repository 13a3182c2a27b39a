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
		"authority":    "the asker held authority",
		"open_comfort": "the owner has opened this room's comforts",
		"face":         "their face was in view",
	}
)

// Explain says in plain sentences what the entry records. The gate's Explain puts its causes into words.
func (e Entry) Explain(inWords func(approval.Cause) string) string {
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
		sentences = append(sentences, "Proof: "+cmp.Or(proofWords[e.Proof], inWords(approval.Cause(e.Proof)))+".")
	}
	if cause := approval.Cause(e.Cause); cause != "" && cause != approval.CausePolicy && e.Cause != CauseUnknown && !e.causeIsState() {
		sentences = append(sentences, "Reason: "+inWords(cause)+".")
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
		if e.Cause == CauseUnknown {
			return fmt.Sprintf("Tried %s, for %s%s. The outcome is unknown, and it was not tried again.", action, who, where)
		}
		return fmt.Sprintf("Tried %s, for %s%s, and it failed.", action, who, where)
	case KindAuthority:
		return fmt.Sprintf("Authority%s passed to %s.", where, cmp.Or(e.Member, "nobody"))
	case KindSecure:
		if e.causeIsState() {
			return fmt.Sprintf("Secure went on%s, for %s.", where, who)
		}
		return fmt.Sprintf("Secure was off%s.", where)
	case KindMicrophone:
		return fmt.Sprintf("The microphone%s was set to %s.", where, e.Cause)
	case KindVisitor:
		return fmt.Sprintf("A visitor was seen%s.", where)
	case KindIncident:
		return fmt.Sprintf("Repeated refusals%s were written to an incident file.", where)
	case KindSigned:
		return fmt.Sprintf("%s signed: %s.", who, spaced(e.Type))
	case KindRevoked:
		return fmt.Sprintf("%s revoked %s.", who, spaced(e.Type))
	case KindRecovery:
		return "A link to enrol an owner's passkey was issued on the machine itself."
	case KindForgotten:
		return "A member was forgotten."
	case KindExported:
		return fmt.Sprintf("What is kept of %s was copied out, on the machine itself.", who)
	case KindBackup:
		return "A backup was made."
	case KindRestored:
		return "The home was restored from a backup, on the machine itself."
	case KindEnrolled:
		return fmt.Sprintf("Enrolled %s: %s.", who, spaced(strings.Join(e.Targets, ", ")))
	default:
		return fmt.Sprintf("Recorded %s%s.", strings.TrimSpace(spaced(e.Kind)+" "+e.Type), where)
	}
}

// causeIsState is true of the switches, which record their new position as the cause.
func (e Entry) causeIsState() bool {
	return e.Kind == KindMicrophone || e.Kind == KindSecure && e.Cause == "on"
}

func spaced(code string) string { return strings.ReplaceAll(code, "_", " ") }
