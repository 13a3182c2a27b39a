package espeak

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

func start(t *testing.T) (*Pronouncer, func(text string) string) {
	testkit.Program(t, "espeak-ng")
	p, err := Start("en-us")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p, func(text string) string {
		phonemes, err := p.IPA(t.Context(), text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		return phonemes
	}
}

func TestTextIsOnlyEverWords(t *testing.T) {
	_, ipa := start(t)
	for text, same := range map[string]string{
		"[[h@l]]":         "h@l",
		"[\x00[sIks]]":    "sIks",
		"<break>cat":      "break cat",
		"--version":       "version",
		"cat\x0150S\ndog": "cat 50S dog",
		endOfAnswer:       "ZxZxZxZx",
	} {
		if got, want := ipa(text), ipa(same); got != want || got == "" {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestAnswersStayInStepOnOneProcess(t *testing.T) {
	p, ipa := start(t)
	first := p.running
	rapid.Check(t, func(t *rapid.T) {
		ipa(rapid.StringOfN(rapid.RuneFrom([]rune("aé你Я1 .,!?'\"\n\r[]-")), 0, 200, MaxBytes).Draw(t, "text"))
		if got := ipa("cat"); got != "kˈæt" {
			t.Fatalf("cat is %q", got)
		}
	})
	if p.running != first {
		t.Error("espeak-ng was restarted")
	}
}

func TestADeadProcessIsReplaced(t *testing.T) {
	p, ipa := start(t)
	p.running.stop()
	if got := ipa("cat"); got != "kˈæt" {
		t.Errorf("cat is %q", got)
	}
}

func TestRefusals(t *testing.T) {
	p, _ := start(t)
	if _, err := p.IPA(t.Context(), strings.Repeat("a ", MaxBytes)); err == nil {
		t.Error("an overlong line was sent")
	}
	p.Close()
	if _, err := p.IPA(t.Context(), "cat"); err == nil {
		t.Error("a closed pronouncer answered")
	}
	for _, voice := range []string{"--help", "", "zzzz"} {
		if _, err := Start(voice); err == nil {
			t.Errorf("voice %q started", voice)
		}
	}
	t.Setenv("PATH", "")
	t.Setenv("SOTTO_CACHE", t.TempDir())
	if _, err := Start("en-us"); !errors.Is(err, model.ErrMissing) {
		t.Errorf("without the program: %v", err)
	}
}
