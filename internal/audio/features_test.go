package audio

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/testkit"
)

func TestFeaturesMatchOtherToolkits(t *testing.T) {
	clips := 0
	for _, want := range testkit.Expected(t) {
		if want.FbankFrames == 0 {
			continue
		}
		clips++
		samples, err := ReadFile(testkit.Data(t, want.File))
		if err != nil {
			t.Fatal(err)
		}
		energies, frames := logEnergies(samples)
		if frames != want.FbankFrames {
			t.Fatalf("%s: %d frames, want %d", want.File, frames, want.FbankFrames)
		}
		mel := WhisperMel(samples)
		for band := range Bands {
			// The references are rounded to three places.
			if got, want := energies[50*Bands+band], want.FbankFrame50BeforeMeanRemoval[band]; math.Abs(float64(got)-want) > 0.001 {
				t.Errorf("clip %d: Fbank band %d is %v, want %v", clips, band, got, want)
			}
			if got, want := mel[band*WhisperFrames+750], want.TurnFeaturesFrame750[band]; math.Abs(float64(got)-want) > 0.001 {
				t.Errorf("clip %d: WhisperMel band %d is %v, want %v", clips, band, got, want)
			}
		}
	}
	if clips == 0 {
		t.Fatal("no clip has reference values")
	}
}

func TestFbankBandsHaveZeroMeanAtAnyLength(t *testing.T) {
	sound := chord(Rate)
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 3000).Draw(t, "samples")
		features, frames := Fbank(sound[:n])
		if len(features) != frames*Bands || (frames == 0) != (n < frameLength) {
			t.Fatalf("%d values in %d frames", len(features), frames)
		}
		var sums [Bands]float64
		for i, value := range features {
			sums[i%Bands] += float64(value)
		}
		for band, sum := range sums {
			if !(math.Abs(sum) < 1e-3) {
				t.Fatalf("band %d sums to %v", band, sum)
			}
		}
	})
}

func TestWhisperMelTakesTheLastEightSeconds(t *testing.T) {
	for _, n := range []int{0, 1, 199, 200, 5000, Rate} {
		sound := chord(Rate)[Rate-n:]
		longer := slices.Concat(chord(Rate), make([]float32, whisperSamples-n), sound)
		if got := WhisperMel(sound); len(got) != Bands*WhisperFrames || !slices.Equal(got, WhisperMel(longer)) {
			t.Errorf("%d samples differ from the same after silence", n)
		}
	}
}

func BenchmarkFbank(b *testing.B) {
	for sound := slices.Repeat(chord(Rate), 2); b.Loop(); {
		Fbank(sound)
	}
}

func BenchmarkWhisperMel(b *testing.B) {
	for sound := slices.Repeat(chord(Rate), 2); b.Loop(); {
		WhisperMel(sound)
	}
}
