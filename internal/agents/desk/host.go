package desk

import (
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/terminal/process"
)

// A hostProcess is told from a later one with the same id by when it started. The zero value is not known.
type hostProcess struct {
	PID   int    `json:"pid"`
	Start string `json:"start"`
}

func hostOf(peer, claimed int) (h hostProcess) {
	h.PID, h.Start = process.HostOf(peer, claimed)
	return h
}

func (h hostProcess) gone() bool {
	return h.PID != 0 && !process.Alive(agents.Terminal{AgentPID: h.PID, AgentStart: h.Start})
}
