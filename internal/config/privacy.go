package config

import (
	"fmt"

	"github.com/sotto/sotto/privacy"
)

// The values of Privacy.Classifier.
const (
	ClassifierNone       = "none"
	ClassifierEmbeddings = "embeddings"
)

// Privacy adds to what the rules keep from being spoken.
type Privacy struct {
	Terms      []string `yaml:"terms"` // words and names, each treated as sensitive
	Classifier string   `yaml:"classifier"`
}

// Options returns the guard's options, apart from the classifier, which needs a model.
func (p Privacy) Options() (options privacy.Options) {
	for _, text := range p.Terms {
		options.Terms = append(options.Terms, privacy.Term{Text: text})
	}
	return options
}

func (p Privacy) check() *problem {
	if _, err := privacy.New(p.Options()); err != nil {
		return &problem{"privacy.terms", fmt.Sprint("is refused: ", err)}
	}
	return oneOf("privacy.classifier", p.Classifier, ClassifierNone, ClassifierEmbeddings)
}
