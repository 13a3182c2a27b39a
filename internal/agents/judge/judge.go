// Package judge says what a coding agent's call needs.
package judge

import (
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/shell"
)

// Call judges a call.
func Call(call agents.Call, _ Place) agents.Verdict {
	if call.Kind == agents.Internal {
		return agents.Verdict{Ruling: agents.Pass}
	}
	return agents.Verdict{Concern: "unknown", Reason: "use " + call.Tool}
}

func among(list, word string) bool { return shell.Among(list, word) }
