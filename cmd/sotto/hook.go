package main

import (
	"os"

	"github.com/sotto/sotto/internal/agents/hook"
)

func init() {
	register("hook", "Run", "Answer one event from a coding agent. `sotto agents install` has the hosts run it.", &hookCommand{})
}

type hookCommand struct {
	Host string `arg:"" optional:"" help:"claude-code, codex or gemini."`
}

// Run is reached only with a flag before the command. The status is part of the answer.
func (cmd *hookCommand) Run(c *console) error {
	os.Exit(hook.Main(cmd.Host, c.in, c.out, c.err))
	return nil
}
