package commands_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/house"
)

var running = []commands.Agent{
	{ID: "a", Host: "claude", Project: "shop"}, {ID: "b", Host: "codex", Project: "shop"}, {ID: "c", Host: "claude", Project: "shop-api"},
}

func idsOf(agents []commands.Agent) (ids string) {
	for _, a := range agents {
		ids += a.ID
	}
	return ids
}

func TestOrdersAboutAgents(t *testing.T) {
	for _, c := range []struct {
		text         string
		verb         commands.AgentVerb
		ids, message string
	}{
		{"Tell the agent to stop.", commands.Dictate, "abc", "stop."},
		{"tell the agent 1 more test for the parser", commands.Dictate, "abc", "1 more test for the parser"},
		{"Could you ask Codex in shop to turn off the lights and go", commands.Dictate, "b", "turn off the lights and go"},
		{"Tell Claude in the Shop API repo, no, keep it", commands.Dictate, "c", "no, keep it"},
		{"tell Claude touch up the changelog", commands.Dictate, "ac", "touch up the changelog"},
		{"tell Codex: .env is to stay", commands.Dictate, "b", ".env is to stay"},
		{"tell Codex to-do items go last", commands.Dictate, "b", "to-do items go last"},
		{"Tell the agent to...", commands.Dictate, "abc", ""},
		{"tell Claude in blog to publish", commands.Dictate, "", ""},
		{"tell Gemini to publish", commands.Dictate, "", "publish"},
		{"Pause the agents.", commands.PauseAgents, "abc", ""},
		{"stop Claude in shop please", commands.PauseAgents, "a", ""},
		{"resume codex", commands.ResumeAgents, "b", ""},
		{"What are my agents doing?", commands.ListAgents, "abc", ""},
		{"what's Claude up to right now", commands.ListAgents, "ac", ""},
		{"tell Claudia to call", commands.NoAgentVerb, "", ""},
		{"tell the agent's boss", commands.NoAgentVerb, "", ""},
		{"remind me to tell the agent to call", commands.NoAgentVerb, "", ""},
		{"don't pause the agents", commands.NoAgentVerb, "", ""},
		{"pause the music", commands.NoAgentVerb, "", ""},
	} {
		if got := commands.AboutAgents(c.text, running); got.Verb != c.verb || idsOf(got.Fitting) != c.ids || got.Message != c.message {
			t.Errorf("%q gave %+v", c.text, got)
		}
	}
}

func TestAMessageIsTakenAsItIs(t *testing.T) {
	word := rapid.SampledFrom([]string{"stop", "no,", "Jarvis", "to", "in", "shop", "tell", "Claude", "Codex.", "pause", "the", "agent", "é", "1"})
	rapid.Check(t, func(t *rapid.T) {
		message := strings.Join(rapid.SliceOfN(word, 1, 20).Draw(t, "words"), " ")
		if got := commands.AboutAgents("tell Codex to "+message, running); got.Message != message || idsOf(got.Fitting) != "b" {
			t.Fatalf("gave %+v", got)
		}
	})
}

func TestTheEarIsToldToLeaveADictationAlone(t *testing.T) {
	grammar := commands.New(house.Practice(), commands.Options{}).Grammar("Jarvis", "office")
	if !grammar.Dictates("Jarvis, tell the agent to turn of the kitten lights") || grammar.Dictates("Jarvis, turn of the kitten lights") {
		t.Error("steering cannot tell a dictation from a command")
	}
}

func TestChoosingAnAgent(t *testing.T) {
	for answer, want := range map[string]string{
		"Codex.": "b", "Claude": "ac", "the one in shop API": "c", "Claude in shop": "a", "the second one": "b",
		"not Codex": "", "turn on the lights": "", "please": "", "Claude and Codex": "",
	} {
		if got := idsOf(commands.ChooseAgents(answer, running)); got != want {
			t.Errorf("%q chose %q, want %q", answer, got, want)
		}
	}
}

func TestAPauseEndsNoSentenceThatGoesOn(t *testing.T) {
	for _, c := range [][3]string{
		{"remove the migrations.", "That never shipped.", "remove the migrations that never shipped."},
		{"ask about the.", "Redis cache", "ask about the Redis cache"},
		{"run the tests.", "Commit it.", "run the tests. Commit it."},
		{"", "Stop.", "Stop."},
	} {
		if got := commands.JoinDictation(c[0], c[1]); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestDenials(t *testing.T) {
	for text, reason := range map[string]string{
		"No.": "", "no no no": "", "Stop!": "", "deny": "", "No, don't do that.": "", "oh, no way": "", "No, deny it please.": "",
		"no because it is shared": "because it is shared", "Deny it, use a branch instead.": "use a branch instead.",
		"no force pushes": "no force pushes", "No, don't touch main": "don't touch main", "don't touch main": "don't touch main",
	} {
		if got, ok := commands.Denies(text); !ok || got.Reason != reason {
			t.Errorf("%q gave %+v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "stop the music", "no idea", "nobody knows", "don't worry", "yes", "I can't deny it", "cancel the timer"} {
		if got, ok := commands.Denies(text); ok {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}
