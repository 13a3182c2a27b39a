package ear

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
)

// drawChallenges returns one-time words as the guard gives them out.
func drawChallenges(t *testing.T, count int) (challenges []string) {
	guard := must(approval.New(approval.Config{Store: approval.NewMemoryStore(), Random: rand.NewChaCha8([32]byte{1})}))
	ask := approval.Ask{
		Action: approval.Action{Type: "lock.unlock", Source: approval.UserVoice},
		Asker:  approval.Asker{User: "ada", Role: approval.RoleOwner},
	}
	for range count {
		challenges = append(challenges, must(guard.Start(t.Context(), time.Unix(1e9, 0), ask)).Challenge)
	}
	return challenges
}

func TestOneTimeWordsAreScored(t *testing.T) {
	t.Parallel()
	e, challenges := plainEar(t), drawChallenges(t, 20)
	passes := func(sound []float32, challenge string) bool {
		hints := Hints{Name: "Jarvis", Answers: append([]string{challenge}, approval.ExpectedAnswers()...)}
		events := must(e.NewListener().Feed(slices.Concat(silence(time.Second), sound, silence(1500*time.Millisecond)), hints))
		return slices.ContainsFunc(events, func(e Event) bool { return e.Kind == Ended && plain(e.Turn.Text) == challenge })
	}
	right := 0
	tried := sample(numbers(len(challenges)), 3)
	for _, i := range tried {
		challenge := challenges[i]
		voice := []string{"en_GB-cori-high", "en_US-john-medium"}[i%2]
		sound := say(t, voice, challenge)
		if passes(sound, challenge) {
			right++
		} else {
			t.Logf("%s: missed %q", voice, challenge)
		}
		other := strings.Fields(challenge)
		other[i%3] = strings.Fields(challenges[(i+1)%len(challenges)])[0]
		if passes(sound, strings.Join(other, " ")) {
			t.Errorf("%q passed for %q", challenge, other)
		}
	}
	atLeast(t, "one-time words heard", right, len(tried), 0.95)
}
