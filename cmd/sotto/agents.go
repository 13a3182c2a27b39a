package main

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/sotto/sotto/internal/agents/desk"
)

func init() {
	register("agents", "Guard", "Guard coding agents: Claude Code, Codex and Gemini CLI.", &agentsCommand{})
}

type agentsCommand struct {
	Key string `help:"An owner's private key file, to resume an agent or see the commands allowed." placeholder:"FILE" env:"SOTTO_DEVICE_KEY"`

	Install   agentsInstall   `cmd:"" help:"Add the hooks, and start Sotto if it is not running."`
	Uninstall agentsUninstall `cmd:"" help:"Remove the hooks."`
	List      agentsList      `cmd:"" default:"1" help:"Show each run and how it stands."`
	Pause     agentsPause     `cmd:"" help:"Deny all of a run's calls."`
	Resume    agentsResume    `cmd:"" help:"End a pause. It needs --key; a passkey does it in the web app."`
	Allowed   agentsAllowed   `cmd:"" help:"Show what is allowed for a run or for always."`
	Revoke    agentsRevoke    `cmd:"" help:"End one of those at once."`
}

func (a *agentsCommand) device() *deviceCommand { return &deviceCommand{Key: a.Key} }

type agentsList struct{}

func (agentsList) Run(ctx context.Context, a *agentsCommand, c *console) error {
	var runs []desk.Run
	err := a.device().get(ctx, "agents", &runs)
	for _, r := range runs {
		c.print(r, "%s  %-7s  %s, last seen %s", r.ID, r.State, r.Name, r.Seen.Local().Format(time.DateTime))
	}
	if err == nil && len(runs) == 0 {
		c.note("No agent has called yet. `sotto agents install` adds the hooks.")
	}
	return err
}

type agentsPause struct {
	ID string `arg:"" help:"The run's id, from 'sotto agents list'."`
}

func (p agentsPause) Run(ctx context.Context, a *agentsCommand, c *console) error {
	return a.device().post(ctx, c, "agents/"+url.PathEscape(p.ID)+"/pause", nil, "Paused.")
}

type agentsResume agentsPause

func (r agentsResume) Run(ctx context.Context, a *agentsCommand, c *console) error {
	return a.device().post(ctx, c, "agents/"+url.PathEscape(r.ID)+"/resume", nil, "Resumed.")
}

type agentsAllowed struct{}

func (agentsAllowed) Run(ctx context.Context, a *agentsCommand, c *console) error {
	var allowed []desk.Standing
	err := a.device().get(ctx, "agents/allowed", &allowed)
	for _, s := range allowed {
		c.print(s, "%s  %s, %s; uses: %d, the last %s\n%s", s.ID, s.Host, scopeWords[s.Scope], s.Uses, s.LastUsed.Local().Format(time.DateTime),
			cmp.Or(labelled("folder", s.Folder)+labelled("call", s.Call), "  The command is shown with an owner's --key.\n"))
	}
	if err == nil && len(allowed) == 0 {
		c.note("Nothing is allowed for longer than once.")
	}
	return err
}

type agentsRevoke struct {
	ID string `arg:"" help:"The id, from 'sotto agents allowed'."`
}

func (r agentsRevoke) Run(ctx context.Context, a *agentsCommand, c *console) error {
	return a.device().post(ctx, c, "agents/allowed/"+url.PathEscape(r.ID)+"/revoke", nil, "Revoked.")
}
