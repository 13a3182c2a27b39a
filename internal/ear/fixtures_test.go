package ear

import (
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/ear/steer"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

const ms = time.Millisecond

var loaded sync.Map

// once shares what is slow to make among tests.
func once[T any](key string, build func() T) T {
	value, _ := loaded.LoadOrStore(key, sync.OnceValue(build))
	return value.(func() T)()
}

var full = os.Getenv("SOTTO_ACCURACY") == "full"

// sample returns a fixed one in every so many items, or all of them with SOTTO_ACCURACY=full.
func sample[T any](items []T, every int) (some []T) {
	if full {
		return items
	}
	for group := range slices.Chunk(items, every) {
		some = append(some, group[len(group)/2])
	}
	return some
}

// must is for fixtures, whose failure is no finding.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// plainEar has only the models that every machine can download.
func plainEar(t *testing.T) *Ear {
	t.Helper()
	e := *anyEar(t)
	e.embedder, e.noEmbedder = nil, model.ErrMissing
	return &e
}

func anyEar(t *testing.T) *Ear {
	t.Helper()
	lib := testkit.Models(t, model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens)
	return once("ear", func() *Ear { return must(Load(lib)) })
}

func wholeEar(t *testing.T) *Ear {
	t.Helper()
	lib := testkit.Models(t, model.VoiceStamp)
	if e := anyEar(t); e.CanStamp() {
		return e
	}
	return once("whole", func() *Ear { return must(Load(lib)) })
}

// say synthesises text, without the silence around it.
func say(t *testing.T, name, text string) []float32 {
	t.Helper()
	weights, config, err := model.Voice(name)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Program(t, "espeak-ng")
	lib := testkit.Models(t, weights, config)
	voice := once(name, func() *mouth.Voice { return must(mouth.LoadVoice(lib, name)) })
	e := anyEar(t)
	return once(name+text, func() []float32 {
		return trimmed(e, audio.Resample(must(voice.Synthesize(t.Context(), text)), voice.Rate(), audio.Rate))
	})
}

func trimmed(e *Ear, samples []float32) []float32 {
	c := must(e.detect(samples))
	from, to := c.span()
	return loudness.Level(c.part(from-fringe, to).samples())
}

func recordings(t *testing.T, sets ...string) []testkit.Row {
	t.Helper()
	return slices.DeleteFunc(testkit.Manifest(t, "speech"), func(r testkit.Row) bool { return !slices.Contains(sets, r.Set) })
}

// readers groups the LibriSpeech sentences by speaker.
func readers(t *testing.T) (byReader [][]testkit.Row) {
	t.Helper()
	rows := recordings(t, "librispeech-clean", "librispeech-other")
	slices.SortStableFunc(rows, func(a, b testkit.Row) int { return strings.Compare(a.Speaker, b.Speaker) })
	return slices.Collect(slices.Chunk(rows, 10))
}

// opening is the first stretch of a recording, from where its speech begins.
func opening(e *Ear, row testkit.Row, length time.Duration) []float32 {
	samples := read(row)
	c := must(e.detect(samples[:min(len(samples), audio.Samples(length+2*time.Second))]))
	from, _ := c.span()
	samples = c[from:].samples()
	return loudness.Level(samples[:min(len(samples), audio.Samples(length))])
}

// profileOf enrols a reader on 3 s from each of their first five sentences.
func profileOf(e *Ear, rows []testkit.Row) Profile {
	return once(rows[0].Speaker, func() Profile {
		var clips [][]float32
		for _, row := range rows[:5] {
			clips = append(clips, opening(e, row, 3*time.Second))
		}
		return must(e.Enrol(clips...))
	})
}

func read(row testkit.Row) []float32 { return must(audio.ReadFile(row.Path)) }

func file(t *testing.T, name string) []float32 {
	t.Helper()
	return must(audio.ReadFile(testkit.Data(t, name+".flac")))
}

// inParallel maps items on every core.
func inParallel[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() error { results[i] = f(item); return nil })
	}
	_ = group.Wait()
	return results
}

func silence(d time.Duration) []float32 { return make([]float32, audio.Samples(d)) }

func hiss(d time.Duration, level float64) []float32 {
	random, samples := rand.New(rand.NewPCG(1, 2)), silence(d)
	for i := range samples {
		samples[i] = float32(random.NormFloat64() * level)
	}
	return samples
}

func scaled(samples []float32, dB float64) []float32 { return over(nil, samples, 0, dB) }

// over adds sound to a background, from a given time and with a gain in dB.
func over(background, sound []float32, at time.Duration, dB float64) []float32 {
	mixed := make([]float32, max(len(background), audio.Samples(at)+len(sound)))
	copy(mixed, background)
	for i, v := range sound {
		mixed[audio.Samples(at)+i] += v * float32(math.Pow(10, dB/20))
	}
	return mixed
}

// noisyOffice returns a function that plays speech in a measured office, with dishes 10 dB under it.
func noisyOffice(t *testing.T) func(speech []float32, seed int) []float32 {
	t.Helper()
	response, dishes := file(t, "noise/rir-office-0deg"), file(t, "noise/dishes")
	return func(speech []float32, seed int) []float32 {
		size := 1 << int(math.Ceil(math.Log2(float64(len(speech)+len(response)))))
		fft := fourier.NewFFT(size)
		spectrum := func(samples []float32) []complex128 {
			wide := make([]float64, size)
			for i, v := range samples {
				wide[i] = float64(v)
			}
			return fft.Coefficients(nil, wide)
		}
		product := spectrum(speech)
		for i, v := range spectrum(response) {
			product[i] *= v
		}
		heard := make([]float32, len(speech))
		for i, v := range fft.Sequence(nil, product)[:len(speech)] {
			heard[i] = float32(v)
		}
		start := seed * 7919 % (len(dishes) - len(speech))
		return over(loudness.Level(heard), loudness.Level(dishes[start:start+len(speech)]), 0, -10)
	}
}

func plain(text string) string { return join(steer.Words(text)...) }

func atLeast(t *testing.T, what string, got, of int, share float64) {
	t.Helper()
	t.Logf("%s: %d of %d", what, got, of)
	if of == 0 || float64(got) < share*float64(of) {
		t.Errorf("%s: want at least %.1f%%", what, 100*share)
	}
}
