// Package scene plays recordings and photos through the real assistant, in a throwaway home.
// A scene is the demo, the end-to-end test and the latency benchmark.
package scene

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/internal/yamlfile"
)

// A Scene is a checked scene file.
type Scene struct {
	file
	dir    string
	config config.Config
	policy *approval.Policy
	house  *house.House
}

type file struct {
	Members map[string]member            `yaml:"members"`
	Config  any                          `yaml:"config"` // this and the next two: the file's text, or its path
	Policy  any                          `yaml:"policy"`
	House   any                          `yaml:"house"`
	Mailbox []practice.Mail              `yaml:"mailbox"`
	Model   []conversation.ScriptedReply `yaml:"model"`
	Steps   []step                       `yaml:"steps"`
}

type member struct {
	Role           string `yaml:"role"`
	Voice          names  `yaml:"voice"` // recordings, or one synthetic voice
	Face           names  `yaml:"face"`
	SharesPersonal bool   `yaml:"shares_personal"`
}

// names is a list, or a single name without the brackets.
type names []string

func (n *names) UnmarshalYAML(decode func(any) error) error {
	var one string
	if decode(&one) == nil {
		*n = names{one}
		return nil
	}
	*n = names{}
	return decode((*[]string)(n))
}

// Load reads a scene file.
func Load(path string) (*Scene, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := Parse(data, filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Parse reads a scene whose relative paths start from dir.
func Parse(data []byte, dir string) (_ *Scene, err error) {
	s := &Scene{dir: dir}
	if err := yamlfile.Decode(data, &s.file); err != nil {
		return nil, err
	}
	if len(s.Steps) == 0 {
		return nil, errors.New("the scene has no steps")
	}
	for i := range s.Steps {
		if err := s.check(&s.Steps[i]); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	if s.config, err = section(s, "config", s.Config, config.Default(), config.Parse); err != nil {
		return nil, err
	}
	if err := s.config.ResolvePaths(s.path("config.yaml")); err != nil {
		return nil, err
	}
	if s.policy, err = section(s, "policy", s.Policy, approval.DefaultPolicy(), approval.ParsePolicy); err != nil {
		return nil, err
	}
	if s.house, err = section(s, "house", s.House, house.Practice(), house.Parse); err != nil {
		return nil, err
	}
	return s, nil
}

// section reads a part of the stage that is written in place, or in a file of its own.
func section[T any](s *Scene, key string, value any, standard T, parse func([]byte) (T, error)) (T, error) {
	var data []byte
	var err error
	switch value := value.(type) {
	case nil:
		return standard, nil
	case string:
		if data = []byte(value); !strings.Contains(value, "\n") {
			data, err = os.ReadFile(s.path(value))
		}
	default:
		data, err = yaml.Marshal(value)
	}
	if err == nil {
		standard, err = parse(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", key, err)
	}
	return standard, err
}

func (s *Scene) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}
