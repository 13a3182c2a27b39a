// Package recogniser turns speech into text with Moonshine, and scores given texts against speech.
package recogniser

import (
	"context"
	"fmt"
	"runtime"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
)

const (
	layers, heads, headSize = 8, 8, 52
	caches                  = 2 * layers // a key and a value for each layer

	tokensPerSecond = 6.5 // the makers' bound on a decoder that loops
	spareTokens     = 4

	// Speech that ends abruptly makes the decoder repeat itself.
	trailingSilence = audio.Rate * 3 / 10
)

// A Recogniser is the loaded model. It is safe for concurrent use.
type Recogniser struct {
	encoder, decoder *onnx.Session
	vocabulary       vocabulary
}

// Load reads the model.
func Load(lib *model.Library) (*Recogniser, error) {
	vocabulary, err := loadVocabulary(lib)
	if err != nil {
		return nil, err
	}
	encoder, err := onnx.Load(lib, model.RecognitionEncoder, onnx.Options{
		Threads: min(4, runtime.GOMAXPROCS(0)),
		Inputs:  []string{"input_values"},
		Outputs: []string{"last_hidden_state"},
	})
	if err != nil {
		return nil, err
	}
	decoder, err := onnx.Load(lib, model.RecognitionDecoder, onnx.Options{
		Inputs:  append([]string{"input_ids", "encoder_hidden_states", "use_cache_branch"}, cacheNames("past_key_values")...),
		Outputs: append([]string{"logits"}, cacheNames("present")...),
		Packed:  true, // or each token would unpack the whole vocabulary
	})
	if err != nil {
		encoder.Close()
		return nil, err
	}
	return &Recogniser{encoder, decoder, vocabulary}, nil
}

// cacheNames lists the caches over the text so far, then those over the audio.
func cacheNames(prefix string) (names []string) {
	for _, side := range []string{"decoder", "encoder"} {
		for layer := range layers {
			stem := fmt.Sprintf("%s.%d.%s", prefix, layer, side)
			names = append(names, stem+".key", stem+".value")
		}
	}
	return names
}

// Close frees the model.
func (r *Recogniser) Close() {
	r.encoder.Close()
	r.decoder.Close()
}

// Encode prepares a clip of up to about 30 s for reading, which fails once ctx is done.
func (r *Recogniser) Encode(ctx context.Context, samples []float32) (*Utterance, error) {
	padded := append(loudness.Level(samples), make([]float32, trailingSilence)...)
	out, err := r.encoder.Until(ctx).Run(onnx.Floats(padded, 1, len(padded)))
	if err != nil {
		return nil, err
	}
	return &Utterance{
		recogniser: r,
		abandoned:  ctx.Err,
		encoded:    out[0],
		maxTokens:  int(audio.Duration(len(samples)).Seconds()*tokensPerSecond) + spareTokens,
		root:       &node{token: startToken},
	}, nil
}
