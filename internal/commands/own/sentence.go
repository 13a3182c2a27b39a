// Package own describes the sentences that an owner adds to the known commands, as config.yaml holds them.
package own

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/sotto/sotto/internal/lazy"
)

// Number stands for a number in a wording, and for that same number in what the wording does.
const Number = "{number}"

const mostSteps = 20

// A Sentence proposes its known commands, and then its actions, when one of its wordings is said.
type Sentence struct {
	Say     Texts  `yaml:"say"`
	Do      Texts  `yaml:"do"`
	Actions []Call `yaml:"actions"`
}

// A Call is a service of the house, as Home Assistant names it.
type Call struct {
	Action string         `yaml:"action"`
	Target Texts          `yaml:"target"`
	Data   map[string]any `yaml:"data"`
}

// Texts is one text or a list of them, and the line of the file on which they begin.
type Texts struct {
	All  []string
	Line int `json:"-"`
}

// UnmarshalYAML keeps each text as it was written.
func (t *Texts) UnmarshalYAML(node ast.Node) error {
	*t = Texts{Line: node.GetToken().Position.Line}
	items := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		items = list.Values
	}
	for _, item := range items {
		switch n := item.(type) {
		case *ast.NullNode:
		case *ast.LiteralNode:
			t.All = append(t.All, strings.Join(strings.Fields(n.Value.Value), " "))
		case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
			t.All = append(t.All, strings.Join(strings.Fields(n.GetToken().Value), " "))
		default:
			return fmt.Errorf("line %d: this must be a text or a list of texts: use quotes around a colon, a leading bracket or a brace", item.GetToken().Position.Line)
		}
	}
	return nil
}

// MarshalYAML writes a list.
func (t Texts) MarshalYAML() (any, error) { return append([]string{}, t.All...), nil }

var dotted = lazy.Regexp(`^[a-z0-9_]+\.[a-z0-9_]+$`)

// Tidy gives each call its one spelling.
func (s *Sentence) Tidy() {
	for i := range s.Actions {
		c := &s.Actions[i]
		c.Action = strings.ToLower(strings.TrimSpace(c.Action))
		for j, id := range c.Target.All {
			c.Target.All[j] = strings.ToLower(id)
		}
		for name, value := range c.Data {
			// Without quotes, YAML reads {number} as a mapping.
			if m, ok := value.(map[string]any); ok && maps.Equal(m, map[string]any{"number": nil}) {
				c.Data[name] = Number
			}
		}
	}
}

// Check finds what is wrong whatever the house, and the key at which it is.
func (s Sentence) Check() (key string, err error) {
	switch steps := len(s.Do.All) + len(s.Actions); {
	case len(s.Say.All) == 0:
		return map[bool]string{true: "do", false: "actions"}[s.Do.All != nil], errors.New(`needs "say" beside it`)
	case steps == 0:
		return "say", errors.New(`needs "do" or "actions" beside it`)
	case steps > mostSteps:
		return "say", fmt.Errorf("does more than %d things", mostSteps)
	}
	takesNumber := strings.Contains(s.steps(), Number)
	for _, pattern := range s.Say.All {
		wordings, err := Expand(pattern)
		if err != nil {
			return "say", err
		}
		for _, wording := range wordings {
			if n := strings.Count(wording, Number); takesNumber && n != 1 {
				return "say", errors.New("must have " + Number + " once in every wording, since what it does has it")
			} else if !takesNumber && n != 0 {
				return "say", errors.New("has " + Number + ", but what it does has not")
			}
		}
	}
	for i, c := range s.Actions {
		if key, err := c.check(); err != nil {
			return fmt.Sprintf("actions[%d].%s", i, key), err
		}
	}
	return "", nil
}

func (c Call) check() (key string, err error) {
	switch {
	case !dotted().MatchString(c.Action):
		return "action", errors.New("must be a service, such as light.turn_on")
	case len(c.Target.All) == 0:
		return "action", errors.New(`needs "target" beside it`)
	case slices.ContainsFunc(c.Target.All, func(id string) bool { return !dotted().MatchString(id) }):
		return "target", errors.New("must be entity ids, such as light.office")
	}
	for _, value := range c.Data {
		switch v := value.(type) {
		case string, bool, int, int64, uint64:
			continue
		case float64:
			if !math.IsNaN(v) && !math.IsInf(v, 0) {
				continue
			}
		}
		return "data", errors.New("may hold only texts, numbers, true and false")
	}
	return "", nil
}

// String says all that there is to a sentence, so two that read the same are the same.
func (s Sentence) String() string { return fmt.Sprintf("%q mean %s", s.Say.All, s.steps()) }

func (s Sentence) steps() string {
	var steps []string
	for _, command := range s.Do.All {
		steps = append(steps, fmt.Sprintf("%q", command))
	}
	for _, c := range s.Actions {
		step := c.Action + " on " + strings.Join(c.Target.All, " and ")
		for _, name := range slices.Sorted(maps.Keys(c.Data)) {
			step += fmt.Sprintf(" with %q at %q", name, fmt.Sprint(c.Data[name]))
		}
		steps = append(steps, step)
	}
	return strings.Join(steps, ", then ")
}
