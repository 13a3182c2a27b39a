package app

import (
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/practice"
)

// Foresee tries the call on a practice copy of the house, whether that is real or not.
func (c *connectedHouse) Foresee(call tools.Call) string {
	return practice.NewHouse(c.Snapshot()).Foresee(call)
}
