package presence

import "math"

// An Embedding is a unit vector that stands for a voice or a face.
type Embedding []float32

// Unit scales v to length 1, in place.
func Unit(v []float32) Embedding {
	if length := math.Sqrt(Embedding(v).Similarity(v)); length > 0 {
		for i := range v {
			v[i] /= float32(length)
		}
	}
	return v
}

// Centre returns the direction that the embeddings have in common.
func Centre(embeddings ...Embedding) Embedding {
	if len(embeddings) == 0 {
		return nil
	}
	sum := make([]float32, len(embeddings[0]))
	for _, e := range embeddings {
		for i := range min(len(e), len(sum)) {
			sum[i] += e[i]
		}
	}
	return Unit(sum)
}

// Similarity is the cosine between two embeddings, or 0 if their sizes differ.
func (e Embedding) Similarity(other Embedding) float64 {
	if len(e) != len(other) {
		return 0
	}
	var dot float32
	for i, v := range e {
		dot += v * other[i]
	}
	return float64(dot)
}

// Match stamps a voice or face, given its score against each member.
// Two members who both fit make the stamp uncertain.
func Match(scores map[string]float64, cuts Cuts) Stamp {
	var best Stamp
	fits := 0
	for member, score := range scores {
		if cuts.Band(score) == Accept {
			fits++
		}
		if best.Member == "" || score > best.Score || score == best.Score && member < best.Member {
			best = Stamp{Member: member, Score: score, Band: cuts.Band(score)}
		}
	}
	if fits > 1 {
		best.Band = Uncertain
	}
	return best
}
