// Package mouth turns text into checked speech. A Mouth passes every word through the privacy
// check for its room, a Voice makes the sound, and a Player queues it for a speaker.
package mouth

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sotto/sotto/internal/ahead"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth/espeak"
	"github.com/sotto/sotto/internal/mouth/spoken"
)

// DefaultVoice is the assistant's voice unless another is configured.
const DefaultVoice = model.DefaultVoice

const (
	maxTextBytes = 1 << 20

	// An assistant repeats itself. At most about 20 MB of its short phrases are kept, in memory only.
	recentPhrases = 48
	shortPhrase   = 5 * time.Second

	clausePause   = 80 * time.Millisecond
	sentencePause = 160 * time.Millisecond

	// Speech starts before its loudest sample is known, so its loudness is set by this phrase's.
	yardstick = "That is all done now."
)

// ErrTooLong refuses a text past the limit of a reply.
var ErrTooLong = errors.New("the text is over the limit of 1 MiB")

// A Voice speaks English. The same text always gives the same sound. It is safe for concurrent use.
type Voice struct {
	model      *piper
	pronouncer *espeak.Pronouncer
	recent     *lru.Cache[string, *recording]
	peak       atomic.Pointer[float32] // of the yardstick, once it is known
}

// A recording is the model's own sound for a phrase, made or being made.
type recording = ahead.Work[[]float32]

// LoadVoice loads a Piper voice and starts espeak-ng for it.
func LoadVoice(lib *model.Library, name string) (*Voice, error) {
	recent, err := lru.New[string, *recording](recentPhrases)
	if err != nil {
		return nil, err
	}
	piper, err := loadPiper(lib, name)
	if err != nil {
		return nil, err
	}
	pronouncer, err := espeak.Start(piper.config.Espeak.Voice)
	if err != nil {
		piper.close()
		return nil, err
	}
	return &Voice{model: piper, pronouncer: pronouncer, recent: recent}, nil
}

// usualPeak remembers no fault, or one would silence the voice for good.
func (v *Voice) usualPeak() (float32, error) {
	if peak := v.peak.Load(); peak != nil {
		return *peak, nil
	}
	raw, err := v.whole(context.Background(), piece{yardstick})
	if err != nil {
		return 0, err
	}
	peak := peakOf(raw)
	v.peak.Store(&peak)
	return peak, nil
}

// Rate is the number of samples a second in the voice's speech.
func (v *Voice) Rate() int { return v.model.config.Audio.SampleRate }

// Close frees the model and ends espeak-ng.
func (v *Voice) Close() {
	v.pronouncer.Close()
	v.model.close()
}

// Synthesize returns a text's speech all at once. A text with no words gives no samples.
func (v *Voice) Synthesize(ctx context.Context, text string) (samples []float32, err error) {
	err = eachPiece(text, func(part piece, pause time.Duration) error {
		raw, err := v.whole(ctx, part)
		t := tidier{peak: peakOf(raw), rate: v.Rate()}
		samples = append(append(samples, t.add(raw)...), t.end(pause)...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return samples, nil
}

// Speak hands over the speech as it is made, from its first sound, and nothing once ctx is done.
// Each chunk is the receiver's to keep.
func (v *Voice) Speak(ctx context.Context, text string, chunk func([]float32)) error {
	peak, err := v.usualPeak()
	if err != nil {
		return err
	}
	hand := func(sound []float32) {
		if len(sound) > 0 && ctx.Err() == nil {
			chunk(sound)
		}
	}
	return eachPiece(text, func(part piece, pause time.Duration) error {
		t := tidier{peak: peak, rate: v.Rate()}
		if err := v.sound(ctx, part, shortStretch, func(raw []float32) { hand(t.add(raw)) }); err != nil {
			return err
		}
		hand(t.end(pause))
		return ctx.Err()
	})
}

// Prepare makes the sound of a text's first sentence and plays nothing. Speak uses it, even half made, for the same words.
func (v *Voice) Prepare(ctx context.Context, text string) {
	if sentences := Sentences(text); len(sentences) > 0 {
		_ = v.Speak(ctx, sentences[0], func([]float32) {}) // a fault shows when it is spoken
	}
}

func eachPiece(text string, do func(part piece, pause time.Duration) error) error {
	if len(text) > maxTextBytes {
		return ErrTooLong
	}
	for i, sentence := range Sentences(text) {
		parts := pieces(spoken.Form(sentence), i == 0)
		for j, part := range parts {
			pause := clausePause
			if j == len(parts)-1 {
				pause = sentencePause
			}
			if err := do(part, pause); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *Voice) whole(ctx context.Context, part piece) (raw []float32, err error) {
	err = v.sound(ctx, part, longStretch, func(more []float32) { raw = append(raw, more...) })
	return raw, err
}

// sound joins whoever is making the same phrase, and carries on by itself if they give up.
func (v *Voice) sound(ctx context.Context, part piece, stretch int, emit func([]float32)) error {
	phrase, emitted := strings.Join(part, " "), 0
	for {
		r, known := v.recent.Get(phrase)
		if !known {
			r = new(recording)
			v.recent.Add(phrase, r)
		}
		own, length := false, 0
		err := r.Take(ctx, func(keep func([]float32)) error {
			own = true
			phonemes, err := v.pronounce(ctx, part)
			if err == nil && phonemes != "" {
				err = v.model.say(ctx, phonemes, stretch, keep)
			}
			if err != nil || length > samplesIn(shortPhrase, v.Rate()) {
				v.recent.Remove(phrase)
			}
			return err
		}, func(raw []float32) {
			if length += len(raw); length > emitted {
				emit(raw[len(raw)-(length-emitted):])
				emitted = length
			}
		})
		if err == nil || own || ctx.Err() != nil {
			return err
		}
	}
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
