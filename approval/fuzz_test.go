package approval

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func FuzzAmount(f *testing.F) {
	for _, seed := range []string{"50", "-0.10", "1e399", "1e-999999999", ".5", "1_000", "0x10", "1.2.3", "+-1", ".-5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := parseDecimal(text)
		if err != nil {
			return
		}
		if want, err := strconv.ParseFloat(text, 64); errors.Is(err, strconv.ErrSyntax) || want != amount.InexactFloat64() {
			t.Errorf("%q is read as %v, and by strconv as %v, %v", text, amount, want, err)
		}
		if again, err := parseDecimal(amount.String()); err != nil || !again.Equal(amount) {
			t.Errorf("%q came back as %v, %v", text, again, err)
		}
	})
}

func FuzzOneTimeWords(f *testing.F) {
	f.Add("Um, amber falcon.", []byte("0123456789abcdef"), []byte("fedcba9876543210"))
	f.Fuzz(func(t *testing.T, said string, one, other []byte) {
		draw := func(seed []byte) string {
			words, _ := newChallenge(append(slices.Clone(seed), make([]byte, 32)...)[:32], nil, 0)
			return words
		}
		asked, wrong := draw(one), draw(other)
		if !readSpeech(strings.ToUpper(asked) + ".").repeats(asked) {
			t.Errorf("%q does not repeat itself", asked)
		}
		if readSpeech(said).repeats("") || asked != wrong && readSpeech(said+" "+wrong).repeats(asked) {
			t.Errorf("%q and %q pass for %q", said, wrong, asked)
		}
	})
}

func FuzzSignedMessage(f *testing.F) {
	f.Add("approve", "1:a,", "n", uint(2))
	f.Fuzz(func(t *testing.T, purpose, id, nonce string, at uint) {
		both := purpose + id
		at %= uint(len(both)) + 1
		message := func(purpose, id string) string { return string(SignedMessage(purpose, id, Hash{}, nonce, time.Time{})) }
		if same := message(both[:at], both[at:]) == message(purpose, id); same != (both[:at] == purpose) {
			t.Errorf("%q and %q, cut at %d instead: the same message is %v", purpose, id, at, same)
		}
	})
}
