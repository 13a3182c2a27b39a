package mouth

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"The door is locked.", "Anything else?", "no!", "fine"},
		{"Dr. Lee paid $3.50 at 5 p.m. on Jan. 3.", "J. Doe saw example.com.", "So did I.", "Good."},
		{`She said "stop."`, "It ends at 9 a.m.", "Then **rest.**", "No.", "It is No. 5."},
		{"1. Boil water.", "2. Wait 5 min. or so."},
	} {
		for _, space := range []string{" ", "\r\n", "\n\n  "} {
			if got := Sentences(strings.Join(want, space)); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestOnlyALongOpeningIsHurried(t *testing.T) {
	const long = "Well, the front door is locked, the lights are off, and the fan is on."
	for _, c := range []struct {
		sentence string
		opens    bool
		want     []piece
	}{
		{long, true, []piece{{"Well,", "the front door is locked,"}, {"the lights are off,", "and the fan is on."}}},
		{long, false, []piece{{"Well,", "the front door is locked,", "the lights are off,", "and the fan is on."}}},
		{"Jarvis, it is 1,200.50.", true, []piece{{"Jarvis,", "it is 1,200.50."}}},
	} {
		if got := pieces(c.sentence, c.opens); !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestSplittingLosesNothingAndBoundsPieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SampledFrom([]string{"a", " ", ", ", ". ", "\n", "Dr", strings.Repeat("é", 70), strings.Repeat("on ", 40)})
		text, kept := strings.Join(rapid.SliceOf(words).Draw(t, "words"), ""), ""
		for i, sentence := range Sentences(text) {
			for _, part := range pieces(sentence, i == 0) {
				joined := strings.Join(part, "")
				if kept += joined; joined == "" || len(joined) > maxPieceBytes || !utf8.ValidString(joined) {
					t.Fatalf("piece %q", part)
				}
			}
		}
		if squeeze := strings.NewReplacer(" ", "", "\n", "").Replace; squeeze(kept) != squeeze(text) {
			t.Fatalf("kept %q", kept)
		}
	})
}
