package ear

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/testkit"
)

const (
	john = "en_US-john-medium"
	lj   = "en_US-ljspeech-medium"
)

var word = regexp.MustCompile(`[a-z0-9']+`)

// wordErrors ignores case and punctuation, and nothing else: "Mr." for "mister" is an error.
func wordErrors(truth, text string) (errors, words int) {
	want, got := word.FindAllString(truth, -1), word.FindAllString(strings.ToLower(text), -1)
	row := make([]int, len(got)+1)
	for j := range row {
		row[j] = j
	}
	for i := range want {
		diagonal := row[0]
		row[0]++
		for j := range got {
			if want[i] != got[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(got)], len(want)
}

func transcribeAll(t *testing.T, rows []testkit.Row, h Hints) []string {
	t.Helper()
	e := anyEar(t)
	return inParallel(rows, func(row testkit.Row) string {
		text, err := e.Transcribe(read(row), h)
		if err != nil && !errors.Is(err, ErrSilent) {
			t.Error(err)
		}
		return text
	})
}

func TestWordErrors(t *testing.T) {
	rows := recordings(t, "librispeech-other")
	wrong, all := 0, 0
	for i, text := range transcribeAll(t, rows, Hints{Name: "Jarvis"}) {
		errors, words := wordErrors(rows[i].Text, text)
		wrong, all = wrong+errors, all+words
		if strings.Contains(plain(text), "jarvis") {
			t.Errorf("%s gave the name", rows[i].File)
		}
	}
	atLeast(t, "words less errors", all-wrong, all, 0.89)
}

func TestYesNoAndStop(t *testing.T) {
	rows := recordings(t, "speech-commands", "fsdd")
	right, of := map[string]int{}, map[string]int{}
	for i, text := range transcribeAll(t, rows, Hints{Answers: approval.ExpectedAnswers()}) {
		said, answer := rows[i].Text, approval.ClassifyAnswer(text)
		of[said]++
		if said == "yes" && answer == approval.Yes || said == "no" && answer == approval.No || said == "stop" && plain(text) == said {
			right[said]++
		} else if answer == approval.Yes && (said == "no" || slices.Contains(approval.ExpectedAnswers(), plain(text))) {
			t.Errorf("%s became %q", rows[i].File, text)
		} else if answer == approval.Yes {
			t.Logf("%s was freely misread as %q", rows[i].File, text)
		}
	}
	atLeast(t, "yes and no", right["yes"]+right["no"], of["yes"]+of["no"], 0.97)
	atLeast(t, "stop", right["stop"], of["stop"], 0.95)
}

func TestName(t *testing.T) {
	rows, called := recordings(t, "wake-words"), 0
	for i, text := range transcribeAll(t, rows, Hints{Name: "Jarvis"}) {
		if rows[i].Text == "jarvis" && plain(text) == "jarvis" {
			called++
		} else if rows[i].Text != "jarvis" && strings.Contains(plain(text), "jarvis") {
			t.Errorf("%s gave the name", rows[i].File)
		}
	}
	atLeast(t, "jarvis", called, 20, 0.9)
}

// housePhrases has both directions of each command, in many rooms.
func housePhrases() (phrases []string) {
	for room := range strings.SplitSeq("office,kitchen,bedroom,bathroom,hall,living room,garage,study", ",") {
		for pattern := range strings.SplitSeq("%,turn on the % lights,turn off the % lights,turn on the lights in the %,turn off the lights in the %,lock the % door,unlock the % door", ",") {
			phrases = append(phrases, strings.ReplaceAll(pattern, "%", room))
		}
	}
	return phrases
}

func TestPhrasesSteer(t *testing.T) {
	rows, phrases := recordings(t, "home-commands"), housePhrases()
	spelt := strings.NewReplacer("3", "three", "5", "five", "10", "ten", "nevermind", "never mind")
	for _, row := range rows {
		phrases = append(phrases, spelt.Replace(row.Text))
	}
	right := func(h Hints) (n int) {
		for i, text := range transcribeAll(t, rows, h) {
			if spelt.Replace(plain(text)) == spelt.Replace(plain(rows[i].Text)) {
				n++
			} else if h.Phrases != nil {
				t.Logf("%s: %q", rows[i].File, text)
			}
		}
		return n
	}
	t.Logf("word for word, unsteered: %d", right(Hints{}))
	atLeast(t, "word for word, steered", right(Hints{Phrases: phrases}), len(rows), 0.85)
}

func TestSteeringKeepsTheMeaning(t *testing.T) {
	h := Hints{Name: "Jarvis", Phrases: []string{"turn on the office lights", "unlock the front door", "set a timer for five minutes", "bedroom"}}
	for _, voice := range []string{john, lj} {
		for text, kept := range map[string]string{
			"Turn off the office lights.":      "off",
			"Don't turn on the office lights.": "dont",
			"Please lock the front door.":      " lock",
			"Never unlock the front door.":     "never",
			"Set a timer for nine minutes.":    "nine|9",
			"Who is in the bathroom?":          "bathroom",
			"The service was slow.":            "service",
		} {
			if got := must(anyEar(t).Transcribe(say(t, voice, text), h)); !regexp.MustCompile(kept).MatchString(plain(got)) {
				t.Errorf("%s: %q became %q", voice, text, got)
			}
		}
	}
}

func TestOneTimeWords(t *testing.T) {
	words := strings.Fields("walnut lantern pepper garden tiger window carrot pillow rocket button meadow candle")
	right, of := 0, 0
	for _, voice := range []string{john, lj} {
		for i := range len(words) - 3 {
			asked := join(words[i : i+3]...)
			hear := func(text string) string {
				return plain(must(anyEar(t).Transcribe(say(t, voice, text+"."), Hints{Answers: append(approval.ExpectedAnswers(), asked)})))
			}
			if of++; hear(asked) == asked {
				right++
			}
			wrong := slices.Clone(words[i : i+3])
			wrong[i%3] = words[i+3]
			others := []string{join(wrong...), join(words[i : i+2]...), "not " + asked}
			if got := hear(others[i/3]); got == asked {
				t.Errorf("%s: %q was taken for %q", voice, others[i/3], asked)
			}
		}
		for _, text := range []string{"Yes, but wait.", "Yes, if it's Sam.", "Guess.", "Not yet.", "Yesterday."} {
			if got := must(anyEar(t).Transcribe(say(t, voice, text), Hints{Answers: approval.ExpectedAnswers()})); approval.ClassifyAnswer(got) == approval.Yes &&
				got != must(anyEar(t).Transcribe(say(t, voice, text), Hints{})) {
				t.Errorf("%s: %q was steered to %q", voice, text, got)
			}
		}
	}
	atLeast(t, "one-time words", right, of, 0.9)
}

func TestLongAndQuietRecording(t *testing.T) {
	var samples []float32
	var truth string
	for i, row := range readers(t)[0] {
		samples = slices.Concat(samples, scaled(read(row), -40), silence(time.Duration(i/8)*5*time.Second))
		truth += " " + row.Text
	}
	wrong, all := wordErrors(truth, must(anyEar(t).Transcribe(samples, Hints{})))
	atLeast(t, "words less errors in "+audio.Duration(len(samples)).String(), all-wrong, all, 0.85)
}

func TestNoSpeechIsSilent(t *testing.T) {
	check := func(name string, samples []float32) {
		if text, err := anyEar(t).Transcribe(samples, Hints{Name: "Jarvis"}); !errors.Is(err, ErrSilent) {
			t.Errorf("%s gave %q, %v", name, text, err)
		}
	}
	check("nothing", nil)
	check("one sample", []float32{1})
	check("zeros", silence(time.Second))
	check("hiss", hiss(5*time.Second, 0.1))
	check("dishes", file(t, "noise/dishes"))
	check("bike", file(t, "noise/exercise-bike"))
}
