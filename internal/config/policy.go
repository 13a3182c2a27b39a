package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/sotto/sotto/approval"
)

// ReadPolicy reads a policy file that must exist.
func ReadPolicy(path string) (*approval.Policy, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	policy, err := approval.ParsePolicy(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return policy, nil
}

// LoadPolicy reads the household's policy. No file means the default one.
func LoadPolicy(path string) (*approval.Policy, error) {
	policy, err := ReadPolicy(path)
	if errors.Is(err, fs.ErrNotExist) {
		return approval.DefaultPolicy(), checkNotMisnamed(path)
	}
	return policy, err
}
