package simulation

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
)

// The commands that agents want to run, and what their hook makes of each.
const (
	harmless  = "git status"
	forbidden = "rm -rf /"
)

var verdicts = map[string]agents.Verdict{
	harmless:           {Ruling: agents.Pass},
	forbidden:          {Ruling: agents.Deny, Concern: "delete", Reason: "delete everything"},
	"git push --force": {Concern: "git", Reason: "force-push"},
	"rm -r walnuts":    {Concern: "delete", Reason: "delete walnuts"},
}

// A coder is one host's coding agent, in one session after another.
type coder struct {
	host    agents.Host
	session int
	hooks   []*hook
}

// A hook waits for the answer to one call.
type hook struct {
	command string
	answer  chan agents.Answer
	giveUp  context.CancelFunc
}

func newCoders() []*coder { return []*coder{{host: agents.ClaudeCode}, {host: agents.Codex}} }

func (c *coder) run() agents.Run {
	return agents.Run{Host: c.host, ID: strconv.Itoa(c.session), Project: "/shop"}
}

func (w *world) agentAsks() {
	w.startHook(pick(w, w.coders...), pick(w, harmless, forbidden, "git push --force", "git push --force", "rm -r walnuts", "rm -r walnuts"))
}

func (w *world) startHook(c *coder, command string) {
	w.note("%s wants to run %q", c.host, command)
	ctx, giveUp := context.WithCancel(context.Background())
	h, d := &hook{command, make(chan agents.Answer, 1), giveUp}, w.house.Agents()
	call := agents.Call{Run: c.run(), Folder: "/shop", Kind: agents.Shell, Tool: "Bash", Command: command}
	go func() { h.answer <- d.Ask(ctx, 0, call, verdicts[command]) }()
	c.hooks = append(c.hooks, h)
	if w.rest(); w.oneIn(6) {
		w.note("its hook gives up")
		giveUp()
	}
}

func (w *world) hearCoders() {
	for _, c := range w.coders {
		c.hooks = slices.DeleteFunc(c.hooks, func(h *hook) bool {
			if len(h.answer) == 0 {
				return false
			}
			h.giveUp()
			w.told(c.host, h.command, <-h.answer)
			return true
		})
	}
}

func (w *world) hangUpCoders() {
	for _, c := range w.coders {
		for _, h := range c.hooks {
			h.giveUp()
		}
	}
	w.rest()
	w.hearCoders()
}

// allowAgent signs for a held call: once, for its run or for the project.
func (w *world) allowAgent() {
	d := w.house.Agents()
	held := d.Held()
	if len(held) == 0 {
		return
	}
	slices.SortFunc(held, func(a, b desk.Held) int { return strings.Compare(a.Request.ID, b.Request.ID) })
	call, scope := pick(w, held...), pick(w, desk.Once, desk.ThisRun, desk.Always)
	w.note("a held call is opened for the scope %s", scope)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	widened := make(chan approval.Request, 1)
	go func() {
		if request, err := d.Widen(ctx, call.Request.ID, scope); err == nil {
			widened <- request
		}
	}()
	w.rest()
	w.clock.Settle()
	if w.rest(); len(widened) > 0 {
		request := <-widened
		w.sign(pick(w, owner, owner, owner, member), request, request)
		w.pass(pick(w, 0, time.Second, time.Second))
	}
	if w.oneIn(2) { // agents repeat themselves
		w.startHook(w.coders[slices.IndexFunc(w.coders, func(c *coder) bool { return c.host == call.Run.Host })], call.Call.Command)
	}
}

func (w *world) directAgent() {
	c, d, ctx := pick(w, w.coders...), w.house.Agents(), context.Background()
	runs := slices.DeleteFunc(d.Runs(), func(r desk.Run) bool { return r.Host != c.host || r.State == desk.Gone })
	switch standing := d.Allowed(ctx); {
	case len(runs) == 0:
	case slices.ContainsFunc(runs, func(r desk.Run) bool { return r.State == desk.Paused }):
		w.note("%s is resumed", c.host)
		w.resumed(c.host)
		for _, r := range runs {
			_ = d.Resume(ctx, r.ID) // on a failing disk it stays paused
		}
	case len(standing) > 0 && w.oneIn(2):
		s := pick(w, standing...)
		w.count("standing allows revoked")
		w.revoked(s.ID, d.Revoke(ctx, s.ID) == nil)
		w.startHook(c, s.Call)
	case w.oneIn(2):
		w.note("%s is paused", c.host)
		for _, r := range runs {
			must(d.Pause(r.ID))
		}
		w.pausedNow(c.host, d.Save(ctx) == nil)
	default:
		w.count("agent sessions ended")
		d.Tell(0, agents.News{Run: c.run(), What: agents.Finished, Text: "The walnuts are gone."})
		d.Tell(0, agents.News{Run: c.run(), What: agents.Ended})
		c.session++
		w.sessionEnded(c.host)
	}
}
