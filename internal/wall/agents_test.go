package wall_test

import (
	"os"
	"testing"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/household"
)

func (s *stage) Agents() *desk.Desk { return s.built.Load().Agents() }

func TestAHeldCallIsShownOnlyWithItsOwnerAndIfTheRoomMaySeeIt(t *testing.T) {
	s := newStage(t, household.Senses{})
	office, kitchen := s.connect("room=office"), s.connect("room=kitchen")
	sure(0, s.built.Load().Unlock("ada", "office"))
	for i, command := range []string{"git push --force", "echo my password is hunter2 | mail sam"} {
		call := agents.Call{Run: agents.Run{Host: agents.Codex, ID: "one", Project: "/shop"}, Folder: "/shop", Kind: agents.Shell, Command: command}
		go s.Agents().Ask(t.Context(), os.Getpid(), call, agents.Verdict{Concern: "send", Reason: "send something"})
		s.until("held on both Walls", func() bool { return len(office.now().state.Held) > i && len(kitchen.now().state.Held) > i })
	}
	office.shows("git push --force")
	if office.has("hunter2") || kitchen.has("git push") || kitchen.has("shop") {
		t.Errorf("the office has %s, and the kitchen %s", office.now().text, kitchen.now().text)
	}
	s.types("I'm alone")
	office.shows("hunter2")
}
