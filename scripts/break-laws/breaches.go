package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A breach is one small edit that breaks a law.
type breach struct {
	law      int
	what     string
	file     string // under internal
	old, new string
}

var breaches = []breach{
	{
		1, "anybody's yes counts as the asker's", "room/room.go",
		"r.Gate.Answer(e.Ticket, e.Spoken)",
		"e.Spoken.Voice.Member = r.Gate.Request(e.Ticket).Asker.User; r.Gate.Answer(e.Ticket, e.Spoken)",
	},
	{1, "its own voice is a turn", "conductor/hearing.go", "if t.Own {", "if false {"},
	{
		2, "an action runs though its ledger entry failed", "gate/run.go",
		"store.KindAllowed, request.Cause); err != nil {", "store.KindAllowed, request.Cause); false {",
	},
	{2, "one signature lets an agent's call run twice", "agents/desk/ask.go", "h.answer = agents.Answer{Reason: toldSpent}", ""},
	{3, "speech goes on when somebody walks in", "mouth/mouth.go", "u.level == privacy.Public || m.Audience(u.To).MayHear(u.level)", "true"},
	{3, "the Wall is sent private lines in company", "room/view.go", `l.Text, l.Speaker = "", ""`, ""},
	{4, "a voice gives authority", "conductor/requests.go", "s.typed || c.people.Holds(c.now, s.member)", `s.member != ""`},
	{
		4, "members hold authority from the start", "room/room.go",
		"r.conductor = conductor.New(",
		"for name := range shared.Members { r.people.Unlock(shared.Loop.Now(), name) }; r.conductor = conductor.New(",
	},
	{5, "a denied request can still run", "gate/gate.go", "g.Withdraw(e.Ticket, SaidNo)", ""},
	{5, "a pause does not stop an agent", "agents/desk/ask.go", "r == nil && d.isPaused(q.call.Run) || r != nil && r.paused", "false"},
	{
		6, "an uncertain voice is accepted", "conductor/hearing.go",
		"who := speaker{member: t.Stamp.Accepted(), turn: t}",
		"who := speaker{turn: t}; if t.Stamp.Band != presence.Reject { who.member = t.Stamp.Member }",
	},
	{6, "a model's reply that was cut off is acted on", "conversation/round.go", "done.CutOff || len(done.Calls) > maxCalls", "false"},
	{7, "a memory is sent to the web unsigned", "conversation/provenance.go", "!tool.Local && p.private", "false"},
	{7, "a withheld reply is logged", "room/records.go", `could not be delivered: %w", err)`, `could not be delivered: %s: %w", text, err)`},
	{8, "a failure is reported as done", "gate/run.go", "= Failed, store.KindFailed,", "= Done, store.KindFailed,"},
	{8, "the model's claim of a deed is spoken", "conversation/speech.go", "claimIn(s.lead, words, s.evidence)", "noClaim"},
}

// apply returns the path of the file, and what the edit would make of it.
func (b breach) apply(root string) (path, broken string, err error) {
	path = filepath.Join(root, "internal", b.file)
	source, err := os.ReadFile(path) //nolint:gosec // a file of this checkout
	if err != nil {
		return "", "", err
	}
	if n := strings.Count(string(source), b.old); n != 1 {
		return "", "", fmt.Errorf("internal/%s has %q %d times, not once: update scripts/break-laws/breaches.go", b.file, b.old, n)
	}
	return path, strings.Replace(string(source), b.old, b.new, 1), nil
}
