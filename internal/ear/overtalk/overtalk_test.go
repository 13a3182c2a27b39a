package overtalk

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

const ms = time.Millisecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func silence(d time.Duration) []float32 { return make([]float32, audio.Samples(d)) }

// replies have soft and loud openings, and long gaps between their sentences.
func replies(t *testing.T) (all [][]float32) {
	weights, config, err := model.Voice(mouth.DefaultVoice)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Program(t, "espeak-ng")
	voice := must(mouth.LoadVoice(testkit.Models(t, weights, config), mouth.DefaultVoice))
	defer voice.Close()
	var sentences [][]float32
	for _, text := range []string{
		"Coffee grows on shrubs in warm and hilly country.", "Hmm.", "If she sees fifty fish, it is a lot.", "No.", "All of the lights are off now!",
	} {
		var sound []float32
		if err := voice.Speak(t.Context(), text, func(more []float32) { sound = append(sound, more...) }); err != nil {
			t.Fatal(err)
		}
		sentences = append(sentences, audio.Resample(sound, voice.Rate(), audio.Rate))
	}
	for i, first := range sentences {
		for j, second := range sentences {
			all = append(all, slices.Concat(first, silence(time.Duration((i+j)%3)*1500*ms), second, silence(time.Second)))
		}
	}
	return all
}

func convolved(sound, response []float32) []float32 {
	fft := fourier.NewFFT(1 << bits.Len(uint(len(sound)+len(response))))
	spectrum := func(samples []float32) []complex128 {
		wide := make([]float64, fft.Len())
		for i, v := range samples {
			wide[i] = float64(v)
		}
		return fft.Coefficients(nil, wide)
	}
	product, heard := spectrum(sound), make([]float32, len(sound))
	for i, v := range spectrum(response) {
		product[i] *= v
	}
	for i, v := range fft.Sequence(nil, product)[:len(sound)] {
		heard[i] = float32(v)
	}
	return loudness.Level(heard)
}

// microphone mixes an echo, with a gain in dB, over faint hiss.
func microphone(echo []float32, delay time.Duration, dB float64) []float32 {
	heard, random, gain := slices.Concat(silence(delay), echo), rand.New(rand.NewPCG(1, 2)), float32(math.Pow(10, dB/20))
	for i, v := range heard {
		heard[i] = max(-1, min(1, v*gain+float32(random.Float64()-0.5)/1000))
	}
	return heard
}

// firstFound plays a reply through a real player, and returns when a sound first stood out, or zero.
func firstFound(reply, heard []float32, lag time.Duration) (at time.Duration) {
	player, w := mouth.NewPlayer(), NewWatch(lag)
	player.Add(reply)
	for chunk := range slices.Chunk(heard, audio.Samples(20*ms)) {
		player.Pull(make([]float32, len(chunk)))
		w.Played(player.Loudest())
		if at += 20 * ms; w.Hear(chunk) {
			return at
		}
	}
	return 0
}

func TestEchoesAndInterruptions(t *testing.T) {
	all := replies(t)
	// A small speaker has little bass, which changes which syllables are loudest.
	responses := map[string][]float32{"direct": {1}, "small speaker": {1, -0.95}}
	check := func(t *testing.T, name string, response []float32) {
		for i, reply := range all {
			echo := convolved(reply, response)
			for _, path := range []struct {
				delay, lag time.Duration
				dB         float64
			}{{0, 0, 0}, {60 * ms, 0, -20}, {380 * ms, 0, 15}, {900 * ms, 600 * ms, 6}} {
				if at := firstFound(reply, microphone(echo, path.delay, path.dB), path.lag); at > 0 {
					t.Errorf("%s, %+v: the echo of reply %d stood out at %v", name, path, i, at)
				}
			}
		}
	}
	t.Run("its own echo", func(t *testing.T) {
		for name, response := range responses {
			check(t, name, response)
		}
	})
	office := func(t *testing.T) []float32 {
		return must(audio.ReadFile(testkit.Data(t, "noise/rir-office-0deg.flac")))
	}
	t.Run("its own echo in an office", func(t *testing.T) { check(t, "office", office(t)) })

	// An echo hides the s, so over one the word stands out only with its vowel.
	t.Run(`"stop" over that echo`, func(t *testing.T) {
		const at = 1500 * ms
		echo := convolved(all[0], office(t))
		for _, want := range []struct{ dB, share float64 }{{-60, 0.9}, {-20, 0.4}, {-10, 0.2}} {
			soon, count := 0, 0
			for _, row := range testkit.Manifest(t, "speech") {
				if row.Set != "speech-commands" || row.Text != "stop" {
					continue
				}
				stop := loudness.Level(must(audio.ReadFile(row.Path)))
				peak := slices.Max(stop)
				heard := microphone(echo, 100*ms, want.dB)
				for i, v := range stop[slices.IndexFunc(stop, func(v float32) bool { return v > peak/20 }):] {
					heard[audio.Samples(at)+i] += v
				}
				if found := firstFound(all[0], heard, 0); found > at && found <= at+250*ms {
					soon++
				}
				count++
			}
			if t.Logf("echo at %v dB: %d of %d stood out within 250 ms", want.dB, soon, count); count == 0 || float64(soon) < want.share*float64(count) {
				t.Errorf("want a share of %v", want.share)
			}
		}
	})
}
