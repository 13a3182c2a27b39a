package room_test

import (
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
)

func TestNoLineNamesAPhoneThatIsNotPaired(t *testing.T) {
	for name, ask := range map[string]func(*house){
		"a withheld reply": func(h *house) { h.types("what's my balance?") },
		"an approval":      func(h *house) { h.types("unlock the front door") },
		"a voice alone":    func(h *house) { h.hears(h.office, ada, "Jarvis, lights off") },
		"discreet mode":    func(h *house) { h.types("I'm alone") },
		"a child":          func(h *house) { h.hears(h.office, ben, "Jarvis, lights off") },
		"no voice model": func(h *house) {
			h.handle(h.office, conductor.Heard{Turn: ear.Turn{Text: "Jarvis, lights off", Unstamped: true}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHouse(t, func(s *app.Setup) {
				s.Config.Discreet = true
				s.HasPhone = func(member string) bool { return member == "ben" }
			})
			ask(h)
			said := h.lastSaid()
			if !strings.Contains(said, "inbox in Sotto") || strings.Contains(said, "phone") || strings.Contains(said, "on your inbox") {
				t.Errorf("said %q", said)
			}
		})
	}
}
