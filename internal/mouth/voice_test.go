package mouth

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/recogniser"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth/espeak"
	"github.com/sotto/sotto/internal/testkit"
)

func loadTestVoice(t *testing.T, name string) *Voice {
	t.Helper()
	testkit.Program(t, "espeak-ng")
	weights, config, err := model.Voice(name)
	if err != nil {
		t.Fatal(err)
	}
	voice, err := LoadVoice(testkit.Models(t, weights, config), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(voice.Close)
	return voice
}

func synthesize(t *testing.T, voice *Voice, text string) []float32 {
	t.Helper()
	samples, err := voice.Synthesize(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestVoice(t *testing.T) {
	voice := loadTestVoice(t, DefaultVoice)

	t.Run("recovers from a fault in its first speech", func(t *testing.T) {
		working, samples := voice.pronouncer, 0
		speak := func() error {
			return voice.Speak(t.Context(), "Hello.", func(chunk []float32) { samples += len(chunk) })
		}
		voice.pronouncer = &espeak.Pronouncer{}
		fault := speak()
		voice.pronouncer = working
		if err := speak(); fault == nil || err != nil || samples == 0 {
			t.Errorf("after %v: %d samples, %v", fault, samples, err)
		}
	})

	t.Run("repeats itself, remembered or not", func(t *testing.T) {
		const text = "The door is locked."
		first := synthesize(t, voice, text)
		if err := voice.Speak(t.Context(), text, func(chunk []float32) { clear(chunk) }); err != nil || !voice.recent.Contains(text) {
			t.Fatalf("%v, with %d phrases remembered", err, voice.recent.Len())
		}
		remembered := synthesize(t, voice, "The door is **locked**.")
		voice.recent.Purge()
		if len(first) == 0 || !slices.Equal(first, remembered) || !slices.Equal(first, synthesize(t, voice, text)) {
			t.Error("the same words sounded different")
		}
	})

	t.Run("streams from the first sound, and joins a guess that is given up", func(t *testing.T) {
		const text = "Somebody left the garage open."
		speak := func(ctx context.Context, each func()) (chunks [][]float32) {
			_ = voice.Speak(ctx, text, func(chunk []float32) { chunks = append(chunks, chunk); each() })
			return chunks
		}
		alone := speak(t.Context(), func() {})
		if start := alone[0][:samplesIn(20*time.Millisecond, voice.Rate())]; len(alone) < 4 || peakOf(start) < 0.005 {
			t.Errorf("%d chunks, the first of which opens at %v", len(alone), peakOf(start))
		}
		voice.recent.Purge()
		guess, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		joined := make(chan [][]float32)
		speak(guess, func() {
			go func() { joined <- speak(t.Context(), giveUp) }()
			<-guess.Done()
		})
		if !slices.Equal(slices.Concat(alone...), slices.Concat(<-joined...)) {
			t.Error("the joined speech differs")
		}
	})

	t.Run("stops when cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		chunks := 0
		err := voice.Speak(ctx, "One. One. Two.", func([]float32) { chunks++; cancel() })
		if chunks != 1 || !errors.Is(err, context.Canceled) {
			t.Errorf("%d chunks, %v", chunks, err)
		}
	})

	t.Run("says nothing of no words, and refuses too many", func(t *testing.T) {
		if samples := synthesize(t, voice, " \n---\n😀 \xff ..."); len(samples) > 0 {
			t.Errorf("%d samples", len(samples))
		}
		if _, err := voice.Synthesize(t.Context(), strings.Repeat("a", maxTextBytes+1)); !errors.Is(err, ErrTooLong) {
			t.Error(err)
		}
	})
}

func TestEveryVoiceIsUnderstood(t *testing.T) {
	listener, err := recogniser.Load(testkit.Models(t, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens))
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	for _, name := range model.Voices() {
		voice, said, missed := loadTestVoice(t, name), 0, 0
		for _, sentence := range []string{
			"Jarvis, turn off the lights in the office.",
			"Unlock the front door.",
			"Is the garage still open?",
			"Somebody else is here, so I sent that to your phone.",
			"Please make the bedroom a little warmer.",
		} {
			utterance, err := listener.Encode(t.Context(), audio.Resample(synthesize(t, voice, sentence), voice.Rate(), audio.Rate))
			if err != nil {
				t.Fatal(err)
			}
			heard, err := utterance.Read(1)
			if err != nil {
				t.Fatal(err)
			}
			for _, word := range words(sentence) {
				if said++; !slices.Contains(words(heard.Text), word) {
					missed++
					t.Logf("%s: no %q in %q", name, word, heard.Text)
				}
			}
		}
		if missed*10 > said {
			t.Errorf("%s: %d of %d words were not heard", name, missed, said)
		}
	}
}

func TestAWrongVoiceFileIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		`{"audio":`: "damaged",
		`{}`:        "does not describe a Piper voice",
		`{"audio":{"sample_rate":22050},"phoneme_id_map":{"_":[0]},"num_speakers":4}`: "one speaker",
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, DefaultVoice+".onnx.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := LoadVoice(model.At(folder, t.TempDir()), DefaultVoice)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func TestStretchesJoinWithoutASeam(t *testing.T) {
	for _, name := range model.Voices() {
		voice := loadTestVoice(t, name)
		var sounds [2][]float32
		for i, stretch := range []int{shortStretch, longStretch} {
			err := voice.model.say(t.Context(), "ðə dˈoːɹ ɪz lˈɑːkt.", stretch, func(raw []float32) { sounds[i] = append(sounds[i], raw...) })
			if err != nil {
				t.Fatal(err)
			}
		}
		if len(sounds[0]) != len(sounds[1]) {
			t.Fatalf("%s: %d samples in stretches, %d at once", name, len(sounds[0]), len(sounds[1]))
		}
		for i, sample := range sounds[1] {
			sounds[0][i] -= sample
		}
		if seam := peakOf(sounds[0]) / peakOf(sounds[1]); seam > 0.001 {
			t.Errorf("%s: the stretches are off by %v of the peak", name, seam)
		}
	}
}
