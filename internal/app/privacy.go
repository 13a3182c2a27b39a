package app

import (
	"fmt"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/privacy"
)

// NewPrivacy builds the configured privacy guard, and a function that frees it.
// A classifier that cannot be loaded is an error: without it, replies that it would withhold would be spoken.
func NewPrivacy(_ *model.Library, c config.Privacy) (*privacy.Guard, func(), error) {
	if c.Classifier != "" && c.Classifier != config.ClassifierNone {
		return nil, nil, fmt.Errorf("unknown classifier %.40q", c.Classifier)
	}
	guard, err := privacy.New(c.Options())
	return guard, func() {}, err
}
