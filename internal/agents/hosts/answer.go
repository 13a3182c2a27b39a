package hosts

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/sotto/sotto/internal/agents"
)

// maxReason keeps an answer under Claude Code's cap of 10,000 characters.
const maxReason = 4000

type object = map[string]any

// Reply is what a hook prints, with status 0. Nothing at all leaves the call to the host's own rules.
func Reply(host agents.Host, moment Moment, answer agents.Answer) []byte {
	if moment == Otherwise || answer.Proceed && !answer.Signed {
		return nil
	}
	// Codex runs a call that is denied without a reason.
	decision, reason := "deny", cmp.Or(strings.TrimSpace(answer.Reason), "Sotto denied this call.")
	if answer.Proceed {
		decision, reason = "allow", "Its owner allowed this call in Sotto."
	}
	reason = strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")

	var reply object
	switch {
	case host == agents.Gemini:
		reply = object{"decision": decision, "reason": reason}
	case moment == BeforePrompt:
		choice := object{"behavior": decision}
		if !answer.Proceed {
			choice["message"] = reason
		}
		reply = object{"hookSpecificOutput": object{"hookEventName": promptEvent, "decision": choice}}
	case host == agents.Codex && answer.Proceed:
		return nil // it takes an allow only at its prompt
	default:
		reply = object{"hookSpecificOutput": object{
			"hookEventName": toolEvent(host), "permissionDecision": decision, "permissionDecisionReason": reason,
		}}
	}
	line, _ := json.Marshal(reply) // strings always encode
	return append(line, '\n')
}
