package app

import (
	"os"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/room"
)

func TestASentenceThatDoesNotWorkIsReported(t *testing.T) {
	file := home.At(t.TempDir()).ConfigFile
	text := "sentences:\n  - {say: good night, do: turn off the kitchen lights}\n  - {say: lift off, do: launch the rocket}\n"
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	a := &Assistant{Setup: Setup{Config: settings, World: PracticeWorld()}, shared: &room.Shared{}}
	a.Relearn()
	if lines := a.sentenceProblems(); len(lines) != 1 || !strings.Contains(lines[0], "line 3") {
		t.Errorf("got %q", lines)
	}
}
