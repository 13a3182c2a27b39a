package app

import (
	"fmt"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/meaning/sensitive"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/privacy"
)

// NewPrivacy builds the configured privacy guard, and a function that frees it.
// A classifier that cannot be loaded is an error: without it, replies that it would withhold would be spoken.
func NewPrivacy(lib *model.Library, c config.Privacy) (guard *privacy.Guard, free func(), err error) {
	options, free := c.Options(), func() {}
	switch c.Classifier {
	case "", config.ClassifierNone:
	case config.ClassifierEmbeddings:
		if options.Classifier, free, err = loadClassifier(lib); err != nil {
			return nil, nil, fmt.Errorf("the privacy classifier cannot start: %w", err)
		}
	default:
		return nil, nil, fmt.Errorf("unknown classifier %.40q: use %s or %s", c.Classifier, config.ClassifierNone, config.ClassifierEmbeddings)
	}
	if guard, err = privacy.New(options); err != nil {
		free()
		return nil, nil, err
	}
	return guard, free, nil
}

func loadClassifier(lib *model.Library) (privacy.Classifier, func(), error) {
	meanings := meaning.Share(lib)
	classifier, err := sensitive.New(meanings)
	if err != nil {
		meanings.Close()
		return nil, nil, err
	}
	return classifier, meanings.Close, nil
}
