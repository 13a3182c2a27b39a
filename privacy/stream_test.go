package privacy_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/testkit/confine"
	"github.com/sotto/sotto/privacy"
)

type failer interface{ Fatalf(string, ...any) }

// streamed returns the decision on text cut into pieces, with all that was released on the way in its Say.
func streamed(t failer, g *privacy.Guard, text string, a privacy.Audience, pieceSize func() int) privacy.Decision {
	var said strings.Builder
	s := g.Stream()
	for text != "" {
		size := min(len(text), pieceSize())
		say, err := s.Write(text[:size], a)
		if err != nil {
			t.Fatalf("Write: %v", err)
		}
		said.WriteString(say)
		text = text[size:]
	}
	d, err := s.Close(a)
	if err != nil {
		t.Fatalf("Close: %v", err)
	}
	d.Say = said.String() + d.Say
	if d.SendToPhone != "" {
		d.Undelivered = said.String() + d.Undelivered
	}
	return d
}

func mustMatchCheck(t failer, g *privacy.Guard, text string, a privacy.Audience, pieceSize func() int) {
	whole, _ := g.Check(text, a)
	if got := streamed(t, g, text, a, pieceSize); !reflect.DeepEqual(got, whole) {
		t.Fatalf("%q\nstreamed: %+v\nwhole:    %+v", text, got, whole)
	}
	if a.MayHear(whole.Level) != (whole.SendToPhone == "") || whole.SendToPhone == "" && whole.Say != text {
		t.Fatalf("%q: %+v", text, whole)
	}
}

func allReplies() []string {
	replies := slices.Clone(publicReplies)
	for _, category := range slices.Sorted(maps.Keys(privateReplies)) {
		for _, marked := range privateReplies[category] {
			replies = append(replies, braces.Replace(marked))
		}
	}
	return replies
}

func TestAnySplitGivesTheSameDecision(t *testing.T) {
	g := newGuard(privacy.Options{Terms: []privacy.Term{{Text: "is. Your"}, {Text: "Sure, the"}}})
	replies := allReplies()
	part := rapid.OneOf(
		rapid.SampledFrom(replies),
		rapid.SampledFrom(strings.Fields(strings.Join(replies, " "))),
		rapid.SampledFrom([]string{" ", " ", ". ", "\n", "Sure, ", "<", "&", "</b>", "\xe2", "\u200b", "…"}),
	)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(part, 0, 12).Draw(t, "parts"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		a := rapid.SampledFrom([]privacy.Audience{others, unknown, alone}).Draw(t, "audience")
		mustMatchCheck(t, g, text, a, func() int { return rapid.IntRange(1, 9).Draw(t, "size") })
	})
}

func TestASecretIsWithheldAmongAnyOtherSentences(t *testing.T) {
	sentences := rapid.SliceOfN(rapid.SampledFrom(allReplies()), 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.SampledFrom([]string{"Your PIN is 73906.", "It is 73906. That's your PIN.", "You have $73,906."}).Draw(t, "secret")
		text := strings.Join(slices.Concat(sentences.Draw(t, "before"), []string{secret}, sentences.Draw(t, "after")), ". ")
		if d := streamed(t, guard, text, unknown, func() int { return 3 }); strings.Contains(d.Say, "906") {
			t.Fatalf("%q became %q", text, d.Say)
		}
	})
}

func FuzzCheck(f *testing.F) {
	for _, text := range allReplies() {
		f.Add(text, uint8(0))
	}
	f.Add("Hello there.<br>Your PIN is 4821.", uint8(0))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		if len(text) <= privacy.MaxReplyBytes {
			mustMatchCheck(t, guard, text, others, func() int { return int(size) + 1 })
		}
	})
}

func TestNoDigitIsSpokenWhereverTheSplitsFall(t *testing.T) {
	const text = "The safe opens with 7042. Anything else?"
	for i := range len(text) {
		for j := i; j < len(text); j++ {
			sizes := []int{i, j - i, len(text)}
			d := streamed(t, guard, text, others, func() (size int) {
				size, sizes = sizes[0], sizes[1:]
				return size
			})
			if saysDigit(d.Say) {
				t.Fatalf("split at %d and %d: %q", i, j, d.Say)
			}
		}
	}
}

func TestWhenTextIsReleased(t *testing.T) {
	type step struct {
		chunk    string
		audience privacy.Audience
		say      string
	}
	for name, steps := range map[string][]step{
		"chat as it ends":   {{"Sure, ", others, "Sure, "}, {"otters hold hands", others, ""}, {". They", others, "otters hold hands. "}},
		"explained numbers": {{"It is 21 degrees. The fare is $3 today. ", others, "It is 21 degrees. The fare is $3 today. "}},
		"a line of a list":  {{"- eggs and milk\n", others, "- eggs and milk\n"}},
		"a loose number":    {{"It is 4821. Have a nice day. ", others, ""}, {"", alone, "It is 4821. Have a nice day. "}},
		"a bare word":       {{"Canberra. ", others, ""}, {"It lies inland. ", others, "Canberra. It lies inland. "}},
		"someone comes in":  {{"Your biopsy is back. ", alone, "Your biopsy is back. "}, {"The news is not good. ", others, ""}},
	} {
		s := guard.Stream()
		for _, step := range steps {
			if say, err := s.Write(step.chunk, step.audience); say != step.say || err != nil {
				t.Errorf("%s: %q released %q, %v; want %q", name, step.chunk, say, err, step.say)
			}
		}
	}
}

func TestAStreamKnowsItsLevelAndItsEnd(t *testing.T) {
	s := guard.Stream(privacy.Email)
	if s.Level() != privacy.Personal {
		t.Errorf("level %v before any text", s.Level())
	}
	if _, err := s.Write("It is 4821. That's your PIN. ", alone); err != nil || s.Level() != privacy.Secret {
		t.Errorf("level %v, %v", s.Level(), err)
	}
	if d, err := s.Close(others); err != nil || d.Say != "" {
		t.Errorf("%+v, %v", d, err)
	}
	if _, err := s.Write("more", alone); !errors.Is(err, privacy.ErrClosed) {
		t.Errorf("Write after Close: %v", err)
	}
}

// A quadratic path would take minutes at this size, so a loose cap on processor time tells it apart.
func TestRepetitiveInputTakesLinearTime(t *testing.T) {
	confine.Cap{MiB: 512, Seconds: 15}.Run(t, "streamed", streamRepetitions)
}

func streamRepetitions(t *testing.T) {
	g := newGuard(privacy.Options{Terms: []privacy.Term{{Text: "a a a a b"}}})
	for _, unit := range []string{
		"a", "a ", "1", "1 ", "1. ", "1,", "1,111", "$1 ", ". ", "\n", "<a", "<b>", "&a", "a-", "a_", "1_", "a@", "at a ", "a dot ", "a.a@",
		"one ", "oh ", "pin ", "password is ", "1 A St ", "Apt 1 ", "box ", "rue ", "your doctor ", "It is 4821. ", "\u200b", "\xff", "ab12 ",
		"$1 million ", "1 1 dollars ", "1 A Street, and ", "- ", "A. ", "1a ",
	} {
		text := strings.Repeat(unit, privacy.MaxReplyBytes/4/len(unit))
		streamed(t, g, text, others, func() int { return 2 })
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, text := range map[string]string{
		"public":  "There is a bus that leaves at 8:20 am and costs $24. Would you like a ticket?",
		"private": "Your checking account has a balance of $5,118.77. Is there anything else?",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = guard.Check(text, others)
			}
		})
	}
}
