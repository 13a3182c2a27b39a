package tools

import (
	"slices"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/privacy"
)

// Owners are the members whom an owner tool serves, whatever the policy grants to others.
type Owners []string

// Admit refuses anyone else's call.
func (o Owners) Admit(call Call) error {
	if !slices.Contains(o, call.Member) {
		return Failf("Only an owner may use that tool.")
	}
	return nil
}

// Tagged returns the result under one of the privacy tags of the settings.
func (r Result) Tagged(tag string) Result {
	if r.Private = tag != config.TagPublic; r.Private && tag != config.TagPrivate {
		r.Sources = []privacy.Source{privacy.Source(tag)}
	}
	return r
}
