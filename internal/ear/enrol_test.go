package ear

import (
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/presence"
)

func TestEnrolFromShortCommands(t *testing.T) {
	t.Parallel()
	e := wholeEar(t)
	var clips [][]float32
	for _, name := range []string{"lock-the-front-door", "is-the-front-door-locked", "what-time-is-it", "set-kitchen-lights-to-green"} {
		clips = append(clips, file(t, "speech/home-commands/"+name))
	}
	if _, err := e.Enrol(clips[:2]...); !errors.Is(err, ErrTooLittleSpeech) {
		t.Errorf("two commands gave %v", err)
	}
	if _, err := e.Enrol(clips[0], silence(time.Second)); !errors.Is(err, ErrSilent) {
		t.Errorf("silence gave %v", err)
	}
	g := Gallery{Members: map[string]Profile{"ada": must(e.Enrol(clips...))}}
	var got bands
	for _, row := range recordings(t, "home-commands") {
		got[must(e.Stamp(read(row), g)).Band]++
	}
	t.Logf("enrolled on four commands (accept / uncertain / reject): %v", got)
	atLeast(t, "commands not rejected", got.total()-got[presence.Reject], got.total(), 0.9)

	g.Members["ada"], got = commandsProfile(t, 0), bands{}
	for i, row := range recordings(t, "home-commands") {
		if i%2 == 1 {
			got[must(e.Stamp(read(row), g)).Band]++
		}
	}
	t.Logf("enrolled on eleven, the other ten: %v", got)
	atLeast(t, "other commands not rejected", got.total()-got[presence.Reject], got.total(), 0.9)
}

func TestEnrolRefusesTwoVoices(t *testing.T) {
	t.Parallel()
	e, members, refused := wholeEar(t), readers(t), 0
	for i, rows := range members {
		clips := [][]float32{opening(e, rows[0], 3*time.Second), opening(e, rows[1], 3*time.Second), opening(e, members[(i+1)%len(members)][0], 3*time.Second)}
		if i%2 == 0 {
			clips = [][]float32{slices.Concat(clips...)}
		}
		if _, err := e.Enrol(clips...); errors.Is(err, ErrTwoVoices) {
			refused++
		}
	}
	atLeast(t, "pairs refused", refused, len(members), 0.8)
}

func TestCutsLieBetweenTheirNeighbours(t *testing.T) {
	t.Parallel()
	shipped := ShippedCuts()
	rapid.Check(t, func(t *rapid.T) {
		i := rapid.IntRange(1, len(shipped)-1).Draw(t, "i")
		a, b := shipped[i-1], shipped[i]
		got := LengthCuts(nil).At(time.Duration(rapid.Int64Range(int64(a.Speech), int64(b.Speech)).Draw(t, "speech")))
		if got.Accept < min(a.Accept, b.Accept) || got.Accept > max(a.Accept, b.Accept) || got.Reject >= got.Accept {
			t.Fatalf("%+v is not between %+v and %+v", got, a, b)
		}
	})
	if shipped.At(0) != shipped[0].Cuts || shipped.At(time.Hour) != shipped[len(shipped)-1].Cuts {
		t.Error("lengths past either end must take that end's cuts")
	}
}
