package simulation

import (
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
)

// A deskWitness knows what coding agents have been allowed, and which are paused.
type deskWitness struct {
	allows        map[agentCall]int // by the gate, and not yet used
	standing      map[string]signedCall
	mayComeBack   map[string]signedCall // revoked, but the disk did not acknowledge that
	paused, saved map[agents.Host]bool
}

type agentCall struct {
	host    agents.Host
	command string
}

type signedCall struct {
	agentCall
	oneRun bool
}

func newDeskWitness() deskWitness {
	return deskWitness{
		allows: map[agentCall]int{}, standing: map[string]signedCall{}, mayComeBack: map[string]signedCall{},
		paused: map[agents.Host]bool{}, saved: map[agents.Host]bool{},
	}
}

func (w *witness) allowedAgent(id string, action approval.Action, proof approval.Cause) {
	call := agentCall{agents.Host(action.Targets[0].ID), action.Params["command"].(string)}
	w.allows[call]++
	switch scope := action.Params["scope"]; {
	case proof == approval.CauseSignedBefore:
		covered := slices.ContainsFunc(slices.Collect(maps.Values(w.standing)), func(s signedCall) bool { return s.agentCall == call })
		w.require(5, covered, "%q was allowed on a signature that had been revoked, or had ended", call.command)
	case proof != approval.CauseTap:
		w.require(1, false, "%q was allowed on %s", call.command, proof)
	case scope != "once":
		w.standing[id] = signedCall{call, scope == "run"}
	}
}

func (w *witness) told(host agents.Host, command string, answer agents.Answer) {
	call := agentCall{host, command}
	switch {
	case w.paused[host]:
		w.tally["agent calls refused in a pause"]++
		w.require(5, !answer.Proceed, "%s was let run %q in a pause", host, command)
	case !answer.Proceed:
		w.tally["agent calls denied"]++
	case command != harmless:
		w.tally["agent calls allowed"]++
		w.allows[call]--
		w.require(2, w.allows[call] >= 0, "%s was let run %q without a permit of its own", host, command)
	}
}

func (w *witness) pausedNow(host agents.Host, saved bool) {
	w.paused[host], w.saved[host] = true, saved
	w.voidAllows(host)
}

func (w *witness) resumed(host agents.Host) { w.paused[host], w.saved[host] = false, false }

// revoked takes the id of a standing allow, which is the start of its request's.
func (w *witness) revoked(id string, saved bool) {
	for request, s := range w.standing {
		if strings.HasPrefix(request, id) {
			if delete(w.standing, request); !saved {
				w.mayComeBack[request] = s
			}
		}
	}
}

func (w *witness) sessionEnded(host agents.Host) {
	w.voidAllows(host)
	maps.DeleteFunc(w.standing, func(_ string, s signedCall) bool { return s.oneRun && s.host == host })
}

func (w *witness) voidAllows(host agents.Host) {
	maps.DeleteFunc(w.allows, func(call agentCall, _ int) bool { return call.host == host })
}

// deskRestarted leaves only what the disk acknowledged.
func (w *witness) deskRestarted() {
	maps.Copy(w.standing, w.mayComeBack)
	clear(w.mayComeBack)
	for _, host := range []agents.Host{agents.ClaudeCode, agents.Codex} {
		w.paused[host] = w.saved[host]
		w.sessionEnded(host)
	}
}
