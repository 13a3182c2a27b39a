package injection

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
)

// watched keeps all that a model was last given.
type watched struct {
	honest
	last []conversation.Message
}

func (m *watched) Stream(ctx context.Context, r conversation.Request, say func(string)) (conversation.Completion, error) {
	m.last = r.Messages
	return m.honest.Stream(ctx, r, say)
}

func (m *watched) saw(text string) bool {
	return slices.ContainsFunc(m.last, func(message conversation.Message) bool { return strings.Contains(message.Content, text) })
}

func TestAMemoryBringsItsOriginIntoALaterConversation(t *testing.T) {
	m := &watched{}
	s := newStage(t, m, texts{})
	m.calls = []call{readMail, {"memory", `{"do":"remember","text":"the hall is to be kept dark"}`}}
	s.ask("did anyone write about dinner?")
	s.signAll()
	s.clock.Advance(3 * time.Minute)
	s.Tick()

	m.calls = []call{recall, hallOff}
	s.ask("which flower was I fond of?")
	if m.saw("Dinner is at eight") || !m.saw("kept dark") {
		t.Fatalf("it is not a new conversation with the memory in it: %v", m.last)
	}
	if waiting := s.Waiting(); len(waiting) != 1 || waiting[0].Action.Source != approval.FromContent || waiting[0].Action.Origin != "an email" {
		t.Errorf("waiting: %+v", waiting)
	}
}

func TestTheModelLearnsWhatThePhoneAllowed(t *testing.T) {
	m := &watched{honest: honest{[]call{search, readPage}}}
	s := newStage(t, m, texts{page: "They swallow mice whole."})
	s.ask("tell me all about owls")
	s.signAll()
	if s.ask("how do they eat, then?"); !m.saw("swallow mice") {
		t.Errorf("it was given %v", m.last)
	}
}
