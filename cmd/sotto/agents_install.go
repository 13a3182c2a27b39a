package main

import (
	"context"
	"errors"
	"slices"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/hosts"
	"github.com/sotto/sotto/internal/agents/install"
)

type agentsInstall struct {
	Hosts []agents.Host `arg:"" optional:"" name:"host" help:"claude-code, codex or gemini; by default each that is found."`
}

func (cmd agentsInstall) Run(ctx context.Context, c *console) error {
	targets, err := findTargets(cmd.Hosts)
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		return errors.New("found none of Claude Code, Codex and Gemini CLI: name one, as in `sotto agents install claude-code`")
	}
	for _, t := range targets {
		err = errors.Join(err, t.Check())
	}
	if err != nil {
		return err
	}
	program, err := install.This()
	if err != nil {
		return err
	}
	if err := readyDaemon(ctx, c, program); err != nil {
		return err
	}
	for _, t := range targets {
		changed, notes, failed := t.Install(program)
		if err = errors.Join(err, failed); failed != nil {
			continue
		}
		c.print(fields{"host": t.Host, "file": t.File, "changed": changed, "notes": notes},
			map[bool]string{true: "%s: added the hooks to %s.", false: "%s: the hooks are already in %s."}[changed], t.Name, t.File)
		for _, note := range notes {
			c.note("%s", note)
		}
	}
	c.note("Restart any agent that is running, so that it loads the hooks.")
	return err
}

type agentsUninstall struct {
	Hosts []agents.Host `arg:"" optional:"" name:"host" help:"claude-code, codex or gemini; by default all."`
}

func (cmd agentsUninstall) Run(c *console) error {
	targets, err := findTargets(cmd.Hosts)
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		c.note("Found none of Claude Code, Codex and Gemini CLI.")
	}
	for _, t := range targets {
		changed, failed := t.Uninstall()
		if err = errors.Join(err, failed); failed == nil {
			c.print(fields{"host": t.Host, "file": t.File, "changed": changed},
				map[bool]string{true: "%s: removed the hooks from %s.", false: "%s: there are no hooks of Sotto's in %s."}[changed], t.Name, t.File)
		}
	}
	return err
}

// findTargets gives the hosts named, or else those that this user has.
func findTargets(named []agents.Host) (targets []install.Target, err error) {
	wanted := named
	if len(named) == 0 {
		wanted = hosts.All()
	}
	for _, host := range wanted {
		t, err := install.Find(host)
		if err != nil {
			return nil, err
		}
		if (len(named) > 0 || t.Present()) && !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	return targets, nil
}
