package guide

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/device"
)

// Sentences to read aloud. Calibration has its own, so that it does not test on what was enrolled.
var (
	EnrolmentSentences = []string{
		"Please switch off the kitchen lights, and lock the front door before midnight.",
		"A brown jug of orange juice stood beside the cheese on the garden table.",
		"Would you check whether Thursday's weather is good enough for a long walk?",
		"Yes, go ahead. No, stop. Usually I choose the quiet room with the yellow chair.",
	}
	CalibrationSentences = []string{
		"Open the bedroom blinds halfway, and play some music in the living room.",
		"Five noisy geese crossed the bridge just as the morning train pulled out.",
		"How much bread should we buy if the whole family visits on Saturday?",
		"I thought the parcel was under the stairs, but it turned up in the garage.",
	}
)

// LongestTake bounds the recording of one sentence.
const LongestTake = 30 * time.Second

const (
	shortestTake = time.Second
	quietestPeak = 0.005
	meterWidth   = 30
	meterRange   = 60 // decibels
)

// A Microphone is an open input, such as a *device.Microphone.
type Microphone interface {
	Frames() <-chan device.Frame
	Close()
}

// A retake is a fault that saying the sentence again may mend.
type retake string

func (r retake) Error() string { return string(r) }

// Record has each sentence read aloud. The microphone is open only during a take.
func (g *Guide) Record(ctx context.Context, open func() (Microphone, error), sentences []string) ([][]float32, error) {
	var clips [][]float32
	for len(clips) < len(sentences) {
		g.Say("\nSentence %d of %d:\n  %s", len(clips)+1, len(sentences), sentences[len(clips)])
		if err := g.proceed(ctx, "record"); err != nil {
			return nil, err
		}
		microphone, err := open()
		if err != nil {
			return nil, err
		}
		clip, err := g.take(ctx, microphone.Frames())
		microphone.Close()
		if fault, ok := errors.AsType[retake](err); ok {
			g.Say("  %s. Once more, please.", fault)
		} else if err != nil {
			return nil, err
		} else {
			clips = append(clips, clip)
		}
	}
	return clips, nil
}

func (g *Guide) take(ctx context.Context, frames <-chan device.Frame) (clip []float32, err error) {
	for len(clip) < audio.Samples(LongestTake) {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-g.lines:
			return clip, Judge(clip)
		case frame, open := <-frames:
			if !open {
				return nil, errors.New("the microphone stopped")
			}
			if frame.Gap && len(clip) > 0 {
				g.Say("")
				return nil, retake("Some sound was lost")
			}
			clip = append(clip, frame.Samples...)
			recent := clip[max(0, len(clip)-audio.Rate/10):]
			_, _ = fmt.Fprintf(g.out, "\r  [%s] %4.1f s  Speak, then press Enter ", meter(recent), audio.Duration(len(clip)).Seconds())
		}
	}
	g.Say("")
	return clip, Judge(clip)
}

// Judge says why a take should be repeated, if it should.
func Judge(clip []float32) error {
	clipped := 0
	for _, v := range clip {
		if v > 0.99 || v < -0.99 {
			clipped++
		}
	}
	switch {
	case audio.Duration(len(clip)) < shortestTake:
		return retake("That was too short")
	case peak(clip) < quietestPeak:
		return retake("Nothing was heard: see that the microphone is not muted, and that this program may use it")
	case clipped > len(clip)/100:
		return retake("That was too loud: move back a little")
	}
	return nil
}

func peak(samples []float32) (highest float64) {
	for _, v := range samples {
		highest = max(highest, math.Abs(float64(v)))
	}
	return highest
}

func meter(samples []float32) string {
	level := 1 + 20*math.Log10(peak(samples))/meterRange
	filled := int(min(max(level, 0), 1) * meterWidth)
	return strings.Repeat("#", filled) + strings.Repeat(" ", meterWidth-filled)
}
