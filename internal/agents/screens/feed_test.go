package screens

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/agents/desk"
)

func TestAnOverlookedViewKeepsOnlyWhatDenies(t *testing.T) {
	whole := view{[]Held{{ID: "h1", Call: &Call{Command: "private"}}}, []desk.Run{{Name: "private"}}, []desk.Standing{{Owner: "private"}}}
	sent, err := json.Marshal(whole.overlooked())
	if text := string(sent); err != nil || strings.Contains(text, "private") || strings.Contains(text, "null") || !strings.Contains(text, "h1") {
		t.Errorf("got %s, %v", sent, err)
	}
}
