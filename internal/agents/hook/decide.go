package hook

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/hosts"
	"github.com/sotto/sotto/internal/agents/judge"
	"github.com/sotto/sotto/internal/agents/link"
	"github.com/sotto/sotto/internal/agents/terminal/process"
)

func decide(ctx context.Context, e hosts.Event) agents.Answer {
	abstain := agents.Answer{Proceed: true}
	socket, _ := link.Socket() // with no home there is no daemon to reach, which is handled below
	place := judge.PlaceOf(startingFolder(e))
	e.Run.Project, e.Run.Terminal = place.Project, process.Here(process.Agent())
	if e.Moment == hosts.Otherwise {
		tell(ctx, socket, e)
		return abstain
	}
	call, verdict := strictest(e.Calls, place)
	call.Run = e.Run
	if e.Moment == hosts.BeforePrompt {
		brief, cancel := context.WithTimeout(ctx, daemonWait)
		defer cancel()
		if verdict.Ruling != agents.Deny && link.WasAllowed(brief, socket, call) {
			return agents.Answer{Proceed: true, Signed: true}
		}
		e.What = agents.Asking
		tell(ctx, socket, e)
		return abstain
	}
	answer := ask(ctx, socket, call, verdict)
	if answer.Proceed {
		tell(ctx, socket, e)
	}
	return answer
}

// startingFolder is where the run began, so that an agent does not change project by changing folder.
func startingFolder(e hosts.Event) string {
	variable := map[agents.Host]string{agents.ClaudeCode: "CLAUDE_PROJECT_DIR", agents.Gemini: "GEMINI_PROJECT_DIR"}[e.Run.Host]
	if folder := os.Getenv(variable); filepath.IsAbs(folder) {
		return folder
	}
	return e.Folder
}

// strictest judges each thing that one use of a tool does. One signature covers all that is held, so it names them all.
func strictest(calls []agents.Call, place judge.Place) (call agents.Call, verdict agents.Verdict) {
	for i, c := range calls {
		switch v := judge.Call(c, place); {
		case v.Ruling == agents.Deny:
			return c, v
		case i == 0 || verdict.Ruling == agents.Pass:
			call, verdict = c, v
		case v.Ruling == agents.Hold:
			verdict = verdict.With(v)
			verdict.Reason += ", and " + v.Reason
		}
	}
	return call, verdict
}

// ask goes to the daemon even when the verdict is plain, since it records denials and may have paused the run.
func ask(ctx context.Context, socket string, call agents.Call, verdict agents.Verdict) agents.Answer {
	wait := daemonWait
	if verdict.Ruling == agents.Hold {
		wait = ownerWait
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	answer, err := link.Ask(ctx, socket, call, verdict)
	wants := "it would " + cmp.Or(verdict.Reason, "do what Sotto cannot read")
	switch {
	case verdict.Ruling == agents.Deny && err != nil:
		return refusal(wants + ". No agent may do that. " + agents.LeaveItToTheUser)
	case err == nil:
		return answer
	case verdict.Ruling == agents.Pass:
		return agents.Answer{Proceed: true}
	case ctx.Err() != nil:
		return refusal(wants + ", and its owner has not answered. Once they allow it, make the same call again")
	}
	return refusal(wants + ", which needs its owner's approval, and Sotto is not running or cannot be reached (" + err.Error() + "). " +
		"Do not try another way: ask them to run `sotto agents install`, which starts it")
}

func tell(ctx context.Context, socket string, e hosts.Event) {
	if e.What == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, daemonWait)
	defer cancel()
	_ = link.Tell(ctx, socket, agents.News{Run: e.Run, What: e.What, Text: e.Text}) // news is not worth stopping an agent for
}
