package app_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

// documentSeeker searches the documents whoever asks, repeats what it gets, and keeps all that it is told.
type documentSeeker struct{ told string }

func (m *documentSeeker) Stream(ctx context.Context, request conversation.Request, text func(string)) (conversation.Completion, error) {
	for _, tool := range request.Tools {
		m.told += tool.Name + "\n"
	}
	for _, message := range request.Messages {
		m.told += message.Content + "\n"
	}
	reply := conversation.ScriptedReply{Say: request.Messages[len(request.Messages)-1].Content}
	if strings.Contains(reply.Say, "cellar key?") {
		reply = conversation.ScriptedReply{Calls: []conversation.ScriptedCall{{Name: "search_documents", Args: map[string]any{"query": "cellar key"}}}}
	}
	return conversation.NewScript([]conversation.ScriptedReply{reply}).Stream(ctx, request, text)
}

// withMatter has Ben as a member too, and a room where everything may be said unless headphones is false.
func withMatter(t *testing.T, model conversation.Model, headphones bool) *household {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "Jottings.txt"), []byte("Shopping.\fThe cellar key hangs behind the barometer."), 0o600); err != nil {
		t.Fatal(err)
	}
	return start(t, func(s *app.Setup) {
		if err := s.Store.PutMember(t.Context(), store.Member{Name: "ben", Role: store.RoleMember}); err != nil {
			t.Fatal(err)
		}
		s.Config.Matter.Folder, s.Config.Rooms[0].Headphones, s.Model, s.World.Parts = folder, headphones, model, app.NewParts(nil)
		t.Cleanup(s.World.Close)
	})
}

const (
	matterCommand  = "search the matter for the cellar key"
	matterQuestion = "where did we leave the cellar key?"
)

func TestAnOwnerIsAnsweredFromTheMatter(t *testing.T) {
	if said := withMatter(t, nil, true).ask(matterCommand); !strings.Contains(said, "Jottings, page 2") || !strings.Contains(said, "barometer") {
		t.Errorf("without a model it said %q", said)
	}
	model := &documentSeeker{}
	if said := withMatter(t, model, true).ask(matterQuestion); !strings.Contains(said, "barometer") || !strings.Contains(model.told, "search_documents") {
		t.Errorf("with a model it said %q", said)
	}
	for _, text := range []string{matterCommand, matterQuestion} {
		if said := withMatter(t, model, false).ask(text); strings.Contains(said, "barometer") || strings.Contains(said, "Jottings") {
			t.Errorf("where others may hear it said %q", said)
		}
	}
}

func TestOthersGetNoWordOfTheMatter(t *testing.T) {
	speak := func(stamp presence.Stamp) func(*household, string) {
		return func(h *household, text string) {
			h.Rooms[0].Post(conductor.Heard{Turn: ear.Turn{Text: "Jarvis, " + text, Stamp: stamp}, Began: h.clock.Now(), Ended: h.clock.Now()})
		}
	}
	for who, ask := range map[string]func(*household, string){
		"a guest":  speak(presence.Stamp{Band: presence.Reject}),
		"a member": func(h *household, text string) { h.must(h.Type("ben", "", text)) },
		"the owner's voice on its own": func(h *household, text string) {
			h.clock.Advance(time.Hour)
			h.Tick()
			speak(presence.Stamp{Member: "ada", Band: presence.Accept})(h, text)
		},
	} {
		model := &documentSeeker{}
		h := withMatter(t, model, true)
		if said := h.ask(matterQuestion); !strings.Contains(said, "barometer") {
			t.Fatalf("the owner was told %q", said)
		}
		model.told, h.events = "", nil
		for _, text := range []string{matterQuestion, matterCommand, "say that again"} {
			ask(h, text)
			h.clock.Settle()
		}
		got := model.told
		for _, e := range h.events {
			if got += fmt.Sprintf("%+v\n", e); e.Kind == event.Acted {
				t.Errorf("%s: %+v", who, e)
			}
		}
		if who != "the owner's voice on its own" && (model.told == "" || strings.Contains(model.told, "search_documents")) {
			t.Errorf("%s: the model was told %q", who, model.told)
		}
		if strings.Contains(got, "barometer") || strings.Contains(got, "Jottings") {
			t.Errorf("%s got:\n%s", who, got)
		}
	}
}
