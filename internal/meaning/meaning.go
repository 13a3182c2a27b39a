// Package meaning turns English sentences into vectors that lie close together when they mean much the same.
package meaning

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sugarme/tokenizer"
	"github.com/sugarme/tokenizer/pretrained"
	"golang.org/x/text/unicode/norm"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
	"github.com/sotto/sotto/presence"
)

// MaxBytes is the longest text that is embedded. Split a longer one into passages.
const MaxBytes = 500 // no token is shorter than a byte, so this fits the model's 512

// ErrTooLong refuses a text over MaxBytes, of which the model would not see the end.
var ErrTooLong = fmt.Errorf("a text to embed is over the limit of %d bytes", MaxBytes)

// A Model is MiniLM with its tokenizer. It is safe for concurrent use.
type Model struct {
	tokens  *tokenizer.Tokenizer
	session *onnx.Session
}

// Load reads the model from the library.
func Load(lib *model.Library) (*Model, error) {
	path, err := lib.Path(model.SentenceTokens)
	if err != nil {
		return nil, err
	}
	tokens, err := readTokenizer(path)
	if err != nil {
		return nil, err
	}
	session, err := onnx.Load(lib, model.SentenceMeaning, onnx.Options{
		Inputs: []string{"input_ids", "attention_mask", "token_type_ids"}, Outputs: []string{"last_hidden_state"},
	})
	if err != nil {
		return nil, err
	}
	return &Model{tokens, session}, nil
}

func readTokenizer(path string) (tokens *tokenizer.Tokenizer, err error) {
	defer func() {
		// The library panics on JSON of another shape.
		if recover() != nil || err != nil {
			tokens, err = nil, fmt.Errorf("%s is %w or not MiniLM's tokenizer: replace it", path, model.ErrDamaged)
		}
	}()
	if tokens, err = pretrained.FromFile(path); err != nil {
		return nil, err
	}
	tokens.WithPadding(nil)
	tokens.WithTruncation(nil)
	tokens.WithNormalizer(nil) // Embed normalises, as the library's own panics on some accents
	_, err = tokens.EncodeSingle("hello", true)
	return tokens, err
}

// Embed returns the meaning of a sentence or short passage, as a unit vector.
func (m *Model) Embed(text string) (presence.Embedding, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLong
	}
	encoding, err := m.tokens.EncodeSingle(normalise(text), true)
	if err != nil {
		return nil, err
	}
	n := len(encoding.Ids)
	ids, mask := make([]int64, n), make([]int64, n)
	for i, id := range encoding.Ids {
		ids[i], mask[i] = int64(id), 1
	}
	out, err := m.session.Run(onnx.Int64s(ids, 1, n), onnx.Int64s(mask, 1, n), onnx.Int64s(make([]int64, n), 1, n))
	if err != nil {
		return nil, err
	}
	states := out[0].Floats()
	return presence.Centre(slices.Collect(slices.Chunk(presence.Embedding(states), len(states)/n))...), nil
}

// normalise gives text as the model was trained on it: lower case, without accents or invisible characters.
func normalise(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == unicode.ReplacementChar, unicode.In(r, unicode.Mn, unicode.C):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// Close frees the model.
func (m *Model) Close() { m.session.Close() }
