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
	"github.com/sotto/sotto/internal/commands"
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
	t.Parallel()
	rows := sample(recordings(t, "librispeech-other"), 4)
	wrong, all := 0, 0
	for i, text := range transcribeAll(t, rows, Hints{Name: "Jarvis"}) {
		errors, words := wordErrors(rows[i].Text, text)
		wrong, all = wrong+errors, all+words
		if strings.Contains(plain(text), "jarvis") {
			t.Errorf("%s gave the name", rows[i].File)
		}
	}
	share := 0.85 // a sample of a few hundred words is that much less steady
	if full {
		share = 0.89
	}
	atLeast(t, "words less errors", all-wrong, all, share)
}

func TestYesNoAndStop(t *testing.T) {
	t.Parallel()
	h := furnished().hints()
	h.Answers = approval.ExpectedAnswers()
	var answers, others []testkit.Row
	for _, row := range recordings(t, "speech-commands", "fsdd") {
		if row.Text == "yes" || row.Text == "no" {
			answers = append(answers, row)
		} else {
			others = append(others, row)
		}
	}
	t.Run("file", func(t *testing.T) {
		rows := slices.Concat(sample(answers, 3), sample(others, 6))
		judgeAnswers(t, rows, transcribeAll(t, rows, h))
	})
	t.Run("live", func(t *testing.T) {
		rows := slices.Concat(sample(answers, 4), sample(others, 20))
		judgeAnswers(t, rows, inParallel(rows, func(row testkit.Row) (text string) {
			for _, e := range only(Ended, listen(t, anyEar(t), h, silence(500*ms), read(row))) {
				text = join(text, e.Turn.Text)
			}
			return text
		}))
	})
}

func judgeAnswers(t *testing.T, rows []testkit.Row, texts []string) {
	t.Helper()
	right, of := map[string]int{}, map[string]int{}
	for i, text := range texts {
		said, answer := rows[i].Text, approval.ClassifyAnswer(text)
		of[said]++
		switch {
		case said == "yes" && answer == approval.Yes, said == "no" && answer == approval.No, said == "stop" && plain(text) == said:
			right[said]++
		case answer == approval.Yes && (said == "no" || slices.Contains(approval.ExpectedAnswers(), plain(text))):
			t.Errorf("%s became %q", rows[i].File, text)
		case answer == approval.Yes, said == "yes", said == "no", said == "stop":
			t.Logf("%s was misread as %q", rows[i].File, text)
		}
	}
	atLeast(t, "yes and no", right["yes"]+right["no"], of["yes"]+of["no"], 0.97)
	atLeast(t, "stop", right["stop"], of["stop"], 0.95)
}

// calls tells whether a recording calls the assistant, from a file and live.
func (h household) calls(t *testing.T, row testkit.Row) (fromFile, live bool) {
	t.Helper()
	calling := func(text string) bool {
		_, called := commands.Called(text, "Jarvis")
		return called
	}
	text, _ := plainEar(t).Transcribe(read(row), h.hints()) // a clip found silent calls nobody
	turns := only(Ended, listen(t, plainEar(t), h.hints(), read(row)))
	return calling(text), slices.ContainsFunc(turns, func(e timed) bool { return calling(e.Turn.Text) })
}

func TestName(t *testing.T) {
	t.Parallel()
	h, names, others, fromFile, live := furnished(), 0, 0, 0, 0
	sentences := recordings(t, "librispeech-clean", "librispeech-other", "librispeech-second-chapter", "librispeech-singles")
	for _, row := range append(sample(recordings(t, "wake-words"), 2), sample(sentences, 50)...) {
		inFile, inRoom := h.calls(t, row)
		if row.Text != "jarvis" {
			if others++; inFile || inRoom {
				t.Errorf("%s called it: from a file %v, live %v", row.File, inFile, inRoom)
			}
			continue
		}
		if names++; inFile {
			fromFile++
		}
		if inRoom {
			live++
		}
	}
	t.Logf(`"computer" and LibriSpeech clips that must not call it: %d`, others)
	atLeast(t, `"jarvis" calls it from a file`, fromFile, names, 0.9)
	atLeast(t, `"jarvis" calls it live`, live, names, 0.9)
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	words := strings.Fields("walnut lantern pepper garden tiger window carrot pillow rocket button meadow candle")
	right, of := 0, 0
	for _, voice := range sample([]string{john, lj}, 2) {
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
	atLeast(t, "one-time words", right, of, 0.88)
}

func TestLongAndQuietRecording(t *testing.T) {
	t.Parallel()
	var samples []float32
	var truth string
	for i, row := range sample(readers(t)[0], 2) {
		samples = slices.Concat(samples, scaled(read(row), -40), silence(time.Duration(i%5/3)*5*time.Second))
		truth += " " + row.Text
	}
	wrong, all := wordErrors(truth, must(anyEar(t).Transcribe(samples, Hints{})))
	atLeast(t, "words less errors in "+audio.Duration(len(samples)).String(), all-wrong, all, 0.85)
}

func TestNoSpeechIsSilent(t *testing.T) {
	t.Parallel()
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
