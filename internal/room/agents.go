package room

import (
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conductor"
)

// Agents is what the rooms need of the house's coding agents. It is called on the loop.
type Agents interface {
	conductor.Agents
	Deny(requests []string, reason string)
	Pause([]commands.Agent)
}
