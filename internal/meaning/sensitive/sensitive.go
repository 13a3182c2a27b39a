// Package sensitive is a privacy.Classifier for what rules cannot know: illness, pregnancy, debt, dismissal,
// break-ups and trouble with the police, told in plain words. It learns from the examples beside it as it loads.
package sensitive

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"

	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

var (
	//go:embed private.txt
	privateExamples string
	//go:embed public.txt
	publicExamples string
)

// The classifier is a kernel ridge regression, from meaning to 1 for private and 0 for public.
const (
	sharpness = 2.0 // how fast an example's say fades with distance
	ridge     = 0.1 // how loosely the examples are fitted
	cut       = 0.5
)

const (
	passageWords = 24 // a longer sentence is judged in overlapping passages, so that its other words cannot drown a private part
	remembered   = 4096
)

// An Embedder is the sentence model, or a share in it.
type Embedder interface {
	Embed(text string) (presence.Embedding, error)
}

// A Classifier judges sentences by their meaning. It is safe for concurrent use.
type Classifier struct {
	model    Embedder
	examples []presence.Embedding
	weights  []float64
	scores   *lru.Cache[[sha256.Size]byte, float64] // by hash, so that no private text is kept
}

// New learns the examples. The model stays the caller's to close.
func New(model Embedder) (*Classifier, error) {
	private := sentencesOf(privateExamples)
	texts := slices.Concat(private, sentencesOf(publicExamples))
	c := &Classifier{model: model, examples: make([]presence.Embedding, len(texts))}
	var embedding errgroup.Group
	embedding.SetLimit(runtime.GOMAXPROCS(0))
	for i, text := range texts {
		embedding.Go(func() (err error) {
			c.examples[i], err = model.Embed(text)
			return err
		})
	}
	err := embedding.Wait()
	if err != nil {
		return nil, err
	}
	if c.weights, err = fit(c.examples, len(private)); err != nil {
		return nil, err
	}
	c.scores, err = lru.New[[sha256.Size]byte, float64](remembered)
	return c, err
}

func sentencesOf(file string) (sentences []string) {
	for line := range strings.Lines(file) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			sentences = append(sentences, line)
		}
	}
	return sentences
}

func closeness(a, b presence.Embedding) float64 { return math.Exp(sharpness * (a.Similarity(b) - 1)) }

// fit returns a weight for each example, of which the first so many are private.
func fit(examples []presence.Embedding, private int) ([]float64, error) {
	kernel, labels := mat.NewSymDense(len(examples), nil), mat.NewVecDense(len(examples), nil)
	for i, example := range examples {
		for j, other := range examples[:i] {
			kernel.SetSym(i, j, closeness(example, other))
		}
		kernel.SetSym(i, i, 1+ridge)
		if i < private {
			labels.SetVec(i, 1)
		}
	}
	var factors mat.Cholesky
	if !factors.Factorize(kernel) {
		return nil, errors.New("the meaning model gives vectors that cannot be learnt from")
	}
	var weights mat.VecDense
	err := factors.SolveVecTo(&weights, labels)
	return weights.RawVector().Data, err
}

// Classify answers Sensitive or Public.
func (c *Classifier) Classify(sentence string) (privacy.Level, error) {
	words := strings.Fields(sentence)
	for start := 0; ; start += passageWords / 2 {
		end := min(start+passageWords, len(words))
		score, err := c.score(strings.Join(words[start:end], " "))
		if err != nil || score >= cut {
			return privacy.Sensitive, err
		}
		if end == len(words) {
			return privacy.Public, nil
		}
	}
}

func (c *Classifier) score(passage string) (float64, error) {
	key := sha256.Sum256([]byte(passage))
	score, known := c.scores.Get(key)
	if known {
		return score, nil
	}
	embedding, err := c.model.Embed(passage)
	if err != nil {
		return 0, err
	}
	for i, example := range c.examples {
		score += c.weights[i] * closeness(embedding, example)
	}
	c.scores.Add(key, score)
	return score, nil
}
