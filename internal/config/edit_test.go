package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func edited(t rapid.TB, path, text string, edit func(*Config)) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	draft, err := Edit(path, func(c *Config) error { edit(c); return nil })
	if err == nil {
		err = draft.Write()
	}
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	written, _ := os.ReadFile(path)
	return string(written)
}

func TestEditKeepsWhatTheOwnerWrote(t *testing.T) {
	const before = `# Our house
Name: Friday # after the film
rooms:
  - name: office # upstairs
  # The quiet one
  - name: bedroom
    masks:
      - [0.6, 0.1, 0.95, 0.5] # the television
    Comforts: members # for the night
conversation:
  file: models/chat.gguf
`
	want := strings.NewReplacer("  - name: office # upstairs\n", "", "members", "nobody",
		" # the television", "", "masks:\n", "masks:\n      # the television\n").Replace(before) + "discreet: true\n"
	for _, text := range []string{before, "\ufeff" + strings.ReplaceAll(before, "\n", "\r\n")} {
		got := edited(t, filepath.Join(t.TempDir(), "config.yaml"), text, func(c *Config) {
			c.Discreet, c.Rooms = true, c.Rooms[1:]
			c.Rooms[0].Comforts = ComfortsNobody
		})
		if got != want {
			t.Errorf("got\n%s", got)
		}
	}
}

// Edit reads its own text back, and fails if that is not what was asked for.
func TestAnyEditOfAnyFileReadsBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	files := rapid.SampledFrom([]string{
		"", "# only a comment\n", "---\n", "rooms:\n", "rooms: []\n", "rooms:\n  - {}\n", "conversation: {off: yes} # quiet\ndiscreet: on\n",
		"rooms: [{name: 101, camera: 0, microphone: off}] # flow\n", "privacy:\n  terms: [1984, Acme]\n",
		"rooms:\n  - masks: # two\n      - [0, 0, 1, 1] # all\n      # half\n      - [0, 0, 0.5, 1] # left\n    # foot\n",
		"rooms:\n  - name: a\n    masks: &tv [[0, 0, 1, 0.5]]\n  - name: b\n    masks: *tv\n",
	})
	texts := rapid.OneOf(rapid.StringMatching(`[ -~é]{0,12}`), rapid.SampledFrom([]string{"0", "007", "1e3", "null", "~", "true", "rtsp://a:b#c@d/e?f", "a: b", "- x", "? x"}))
	rapid.Check(t, func(t *rapid.T) {
		edited(t, path, files.Draw(t, "file"), func(c *Config) {
			c.Rooms[0].Camera = texts.Draw(t, "camera")
			c.Rooms[0].Masks = [][4]float64{{0, 0, float64(rapid.IntRange(1, 100).Draw(t, "right")) / 100, 1}}[:rapid.IntRange(0, 1).Draw(t, "masks")]
			if rapid.Bool().Draw(t, "add") {
				c.Rooms = append(c.Rooms, Room{Name: rapid.SampledFrom([]string{"den", "12", "null", "ada's room"}).Draw(t, "name")})
			}
		})
	})
}

func TestEditFollowsALink(t *testing.T) {
	dir := t.TempDir()
	link, target := filepath.Join(dir, "config.yaml"), filepath.Join(dir, "dotfile")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	edited(t, link, "", func(c *Config) { c.Guests = GuestsSilent })
	if text, _ := os.ReadFile(target); string(text) != "guests: silent\n" {
		t.Errorf("the link's target holds %q", text)
	}
}

func TestEditRefusesWhatItWouldRespell(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte("privacy:\n  terms: [007]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Edit(path, func(*Config) error { return nil }); err == nil || !strings.Contains(err.Error(), "by hand") {
		t.Errorf("got %v", err)
	}
}
