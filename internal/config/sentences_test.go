package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const twoSentences = `sentences:
  - say: "[it's] movie time"
    do: lights off
  - Say: ["glow {number}"]
    actions:
      - {action: Light.Turn_On, target: light.hall, data: {brightness_pct: "{number}", color_temp_kelvin: 2700}}
`

func TestABadSentenceIsNamedByItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"  - say: hello there\n":                                                       `line 2: sentences[0].say needs "do"`,
		"  - do: lights off\n":                                                         `line 2: sentences[0].do needs "say"`,
		"  - do: lights off\n    say: (go to bed\n":                                    "line 3: sentences[0].say has a bracket",
		"  - say: glow\n    do: lights to {number}\n":                                  "line 2: sentences[0].say must have {number}",
		"  - say: glow\n    do: {a: b}\n":                                              "line 3: this must be a text",
		"  - say: glow\n    does: lights on\n":                                         `line 3: unknown key "does"`,
		"  - say: glow\n    actions:\n      - action: light.turn_on\n":                 `line 4: sentences[0].actions[0].action needs "target"`,
		"  - say: glow\n    actions:\n      - {action: light.turn_on, target: hall}\n": "line 4: sentences[0].actions[0].target must be",
	} {
		if _, err := Parse([]byte("sentences:\n" + text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestOnlyANewOrChangedSentenceLoosens(t *testing.T) {
	first, err := Parse([]byte(twoSentences))
	if err != nil {
		t.Fatal(err)
	}
	var signed Config
	stored, _ := json.Marshal(first)
	if err := json.Unmarshal(stored, &signed); err != nil {
		t.Fatal(err)
	}
	moved, _ := Parse([]byte("\n\n" + twoSentences))
	changed, _ := Parse([]byte(strings.Replace(twoSentences, "lights off", "unlock the door", 1)))
	if signed.Loosenings(moved) != nil || signed.Loosenings(Default()) != nil {
		t.Error("moving or removing sentences loosens")
	}
	if got := signed.Loosenings(changed); len(got) != 1 || !strings.Contains(got[0], "unlock the door") {
		t.Errorf("got %q", got)
	}
	if kept := changed.NoLooserThan(signed).Sentences; len(kept) != 1 || kept[0].Actions == nil {
		t.Errorf("kept %v", kept)
	}
}

func TestSentencesSurviveAnEdit(t *testing.T) {
	for want, edit := range map[int]func(*Config){2: func(c *Config) { c.Discreet = true }, 1: func(c *Config) { c.Sentences = c.Sentences[1:] }, 0: func(c *Config) { c.Sentences = nil }} {
		path := filepath.Join(t.TempDir(), "config.yaml")
		if err := os.WriteFile(path, []byte(twoSentences), 0o600); err != nil {
			t.Fatal(err)
		}
		before, _ := Load(path)
		draft, err := Edit(path, func(c *Config) error { edit(c); return nil })
		if err != nil {
			t.Fatal(want, err)
		}
		after, err := Parse(draft.text)
		if err != nil || len(after.Sentences) != want || before.Loosenings(after) != nil {
			t.Errorf("got %v, %v", after.Sentences, err)
		}
	}
}
