package terminal

import (
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/terminal/process"
)

// Here is process.Here.
func Here(agentPID int) agents.Terminal { return process.Here(agentPID) }

// Agent is process.Agent.
func Agent() int { return process.Agent() }

// Alive is process.Alive.
func Alive(t agents.Terminal) bool { return process.Alive(t) }
