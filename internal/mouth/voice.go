// Package mouth turns text into checked speech. A Mouth passes every word through the privacy
// check for its room, a Voice makes the sound, and a Player queues it for a speaker.
package mouth

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth/espeak"
	"github.com/sotto/sotto/internal/mouth/spoken"
)

// DefaultVoice is the assistant's voice unless another is configured.
const DefaultVoice = model.DefaultVoice

const (
	maxTextBytes = 1 << 20

	// An assistant repeats itself. At most about 20 MB of its short phrases are kept, in memory only.
	recentPhrases = 64
	shortPhrase   = 3500 * time.Millisecond

	clausePause   = 80 * time.Millisecond
	sentencePause = 160 * time.Millisecond
)

// ErrTooLong refuses a text past the limit of a reply.
var ErrTooLong = errors.New("the text is over the limit of 1 MiB")

// A Voice speaks English. The same text always gives the same sound. It is safe for concurrent use.
type Voice struct {
	model      *piper
	pronouncer *espeak.Pronouncer
	recent     *lru.Cache[string, []float32]
}

// LoadVoice loads a Piper voice and starts espeak-ng for it.
func LoadVoice(lib *model.Library, name string) (*Voice, error) {
	recent, err := lru.New[string, []float32](recentPhrases)
	if err != nil {
		return nil, err
	}
	piper, err := loadPiper(lib, name)
	if err != nil {
		return nil, err
	}
	pronouncer, err := espeak.Start(piper.config.Espeak.Voice)
	if err != nil {
		piper.session.Close()
		return nil, err
	}
	return &Voice{piper, pronouncer, recent}, nil
}

// Rate is the number of samples a second in the voice's speech.
func (v *Voice) Rate() int { return v.model.config.Audio.SampleRate }

// Close frees the model and ends espeak-ng.
func (v *Voice) Close() {
	v.pronouncer.Close()
	v.model.session.Close()
}

// Synthesize returns all that Speak would hand over. A text with no words gives no samples.
func (v *Voice) Synthesize(ctx context.Context, text string) ([]float32, error) {
	var samples []float32
	if err := v.Speak(ctx, text, func(chunk []float32) { samples = append(samples, chunk...) }); err != nil {
		return nil, err
	}
	return samples, nil
}

// Speak hands over the speech as it is made, a clause or sentence at a time, and nothing once ctx is done.
// Each chunk starts with sound, ends with the pause that follows it, and is the receiver's to keep.
func (v *Voice) Speak(ctx context.Context, text string, chunk func([]float32)) error {
	if len(text) > maxTextBytes {
		return ErrTooLong
	}
	for i, sentence := range Sentences(text) {
		parts := pieces(spoken.Form(sentence), i == 0)
		for j, part := range parts {
			sound, err := v.sound(ctx, part)
			if err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			pause := clausePause
			if j == len(parts)-1 {
				pause = sentencePause
			}
			if len(sound) > 0 {
				chunk(slices.Concat(sound, make([]float32, samplesIn(pause, v.Rate()))))
			}
		}
	}
	return nil
}

func (v *Voice) sound(ctx context.Context, part piece) ([]float32, error) {
	phrase := strings.Join(part, " ")
	if sound, known := v.recent.Get(phrase); known {
		return sound, nil
	}
	phonemes, err := v.pronounce(ctx, part)
	if err != nil || phonemes == "" {
		return nil, err
	}
	sound, err := v.model.say(phonemes)
	if err == nil && len(sound) <= samplesIn(shortPhrase, v.Rate()) {
		v.recent.Add(phrase, sound)
	}
	return sound, err
}

// pronounce puts back each clause's closing mark, which espeak-ng drops and the model takes its tune from.
func (v *Voice) pronounce(ctx context.Context, part piece) (string, error) {
	var said []string
	for _, clause := range part {
		phonemes, err := v.pronouncer.IPA(ctx, clause)
		if err != nil {
			return "", err
		}
		if phonemes != "" {
			said = append(said, phonemes+clause[len(strings.TrimRight(clause, spoken.Marks)):])
		}
	}
	return strings.Join(said, " "), nil
}
