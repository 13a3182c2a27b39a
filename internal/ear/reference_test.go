package ear

import (
	"math"
	"testing"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/vad"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

func TestModelsMatchTheReference(t *testing.T) {
	t.Parallel()
	e := wholeEar(t)
	for _, want := range testkit.Expected(t) {
		if want.SpeechProbabilities == nil {
			continue
		}
		samples, stream := must(audio.ReadFile(testkit.Data(t, want.File))), e.detector.NewStream()
		for i, p := range want.SpeechProbabilities {
			if got := must(stream.Next(samples[i*vad.Frame:][:vad.Frame])); math.Abs(float64(got)-p) > 0.005 {
				t.Fatalf("%s: frame %d has speech %.3f, want %.3f", want.File, i, got, p)
			}
		}
		// Where the 8-bit turn model is undecided, rounding in its input moves its answer by tenths.
		decided := math.Abs(want.TurnComplete-0.5) > 0.4
		if got := must(e.judge.Finished(samples)); decided && math.Abs(got-want.TurnComplete) > 0.03 {
			t.Errorf("%s: finished %.3f, want %.3f", want.File, got, want.TurnComplete)
		}
		var reference presence.Embedding
		for _, v := range want.UnitEmbedding {
			reference = append(reference, float32(v))
		}
		if got := must(e.embedder.Parts(samples, len(samples)))[0].Similarity(reference); got < 0.995 {
			t.Errorf("%s: the embedding has cosine %.4f to the reference", want.File, got)
		}
	}
}
