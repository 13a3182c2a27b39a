package recogniser

import (
	"math"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/model/onnx"
	"github.com/sotto/sotto/internal/prose"
)

// hopeless is how far under the best token, in log probability, a token is forgotten.
const hopeless = 14

const speltFrom = 3 // tokens

// An Utterance is one encoded clip. It remembers each step of the decoder, so that
// readings which begin alike share their cost. It is not safe for concurrent use.
type Utterance struct {
	recogniser *Recogniser
	abandoned  func() error
	encoded    onnx.Tensor
	audioCache []onnx.Tensor
	maxTokens  int
	root       *node
	spelt      []string // the words of its readings that took many tokens
}

// A Reading is a text and the log probability that the model gives it.
type Reading struct {
	Text  string
	Score float64
}

// A node is a sequence of tokens.
type node struct {
	parent *node
	token  int
	score  float64 // log probability of the whole sequence
	cache  []onnx.Tensor
	next   []node // likeliest first
}

// after returns what may follow n, running the decoder the first time.
func (u *Utterance) after(n *node) ([]node, error) {
	if n.next != nil {
		return n.next, nil
	}
	if err := u.abandoned(); err != nil {
		return nil, err
	}
	inputs := []onnx.Tensor{onnx.Int64s([]int64{int64(n.token)}, 1, 1), u.encoded, onnx.Bools([]bool{n != u.root}, 1)}
	if n == u.root {
		unused := onnx.Floats(make([]float32, heads*headSize), 1, heads, 1, headSize)
		inputs = append(inputs, slices.Repeat([]onnx.Tensor{unused}, 2*caches)...)
	} else {
		inputs = slices.Concat(inputs, n.parent.cache, u.audioCache)
	}
	out, err := u.recogniser.decoder.Run(inputs...)
	if err != nil {
		return nil, err
	}
	n.cache = slices.Clone(out[1 : 1+caches])
	if n == u.root {
		u.audioCache = out[1+caches:]
	}
	logits := out[0].Floats()[:textTokens]
	if n == u.root {
		// The model often gives up on a lone word, and the caller has already found speech.
		logits[endToken] = -math.MaxFloat32
	}
	n.branch(logits)
	return n.next, nil
}

func (n *node) branch(logits []float32) {
	best, total := logits[0], 0.0
	for _, logit := range logits {
		if logit > best {
			best = logit
		}
	}
	// There may be thousands, so they are sorted as numbers: the bits of the gap to the best, then the token.
	var ranked []uint64
	for token, logit := range logits {
		if gap := best - logit; gap < hopeless {
			ranked = append(ranked, uint64(math.Float32bits(gap))<<32|uint64(token))
			total += math.Exp(float64(-gap))
		}
	}
	slices.Sort(ranked)
	shift := n.score - math.Log(total)
	n.next = make([]node, len(ranked))
	for i, rank := range ranked {
		n.next[i] = node{parent: n, token: int(uint32(rank)), score: shift - float64(math.Float32frombits(uint32(rank>>32)))}
	}
}

// Spelt reports whether a word that was read had to be built of many tokens, as one that the model does not know is.
func (u *Utterance) Spelt(word string) bool { return slices.Contains(u.spelt, prose.Letters(word)) }

func (u *Utterance) text(n *node) string {
	var pieces []string
	for ; n != nil; n = n.parent {
		pieces = append(pieces, u.recogniser.vocabulary[n.token])
	}
	slices.Reverse(pieces)
	for word := range strings.SplitSeq(strings.Join(pieces, "\x00"), " ") {
		lettered := slices.DeleteFunc(strings.Split(word, "\x00"), func(piece string) bool { return prose.Letters(piece) == "" })
		if len(lettered) >= speltFrom {
			u.spelt = append(u.spelt, prose.Letters(word))
		}
	}
	return strings.Join(strings.Fields(strings.ToValidUTF8(strings.Join(pieces, ""), "")), " ")
}
