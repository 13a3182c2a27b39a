package approval_test

import (
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/testkit/confine"
)

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	action := func(value string) error {
		var a approval.Action
		if err := a.UnmarshalJSON([]byte(`{"type":"t","params":{"p":` + value + `}}`)); err != nil {
			return err
		}
		_, err := a.Hash()
		return err
	}
	nested := func(depth int) error { return action(repeat("[", depth-2) + "1" + repeat("]", depth-2)) }
	policy := func(text string) error {
		_, err := approval.ParsePolicy([]byte(text))
		return err
	}
	bad := approval.ErrBadAction.Error()
	for name, c := range map[string]struct {
		try     func() error
		refusal string
	}{
		"action size under":     {func() error { return action(`"` + repeat("a", 16<<20-1000) + `"`) }, ""},
		"action size over":      {func() error { return action(`"` + repeat("a", 16<<20) + `"`) }, bad},
		"action depth at":       {func() error { return nested(64) }, ""},
		"action depth over":     {func() error { return nested(65) }, bad},
		"action depth far over": {func() error { return nested(4 << 20) }, bad},
		"digits at":             {func() error { return action(repeat("9", 400)) }, ""},
		"digits over":           {func() error { return action(repeat("9", 401)) }, bad},
		"digits far over":       {func() error { return action(repeat("9", 8<<20)) }, bad},
		"policy size at":        {func() error { return policy("rules: []\n#" + repeat("a", 1<<20-11)) }, ""},
		"policy size over":      {func() error { return policy("rules: []\n#" + repeat("a", 1<<20-10)) }, "1 MiB"},
		"policy of brackets":    {func() error { return policy(repeat("[", 1<<20)) }, "limit"},
		"policy of documents":   {func() error { return policy(repeat("---\na\n", 100_000)) }, "one document"},
	} {
		confine.Cap{MiB: 512, Seconds: 10}.Run(t, name, func(t *testing.T) { confine.Expect(t, c.try(), c.refusal) })
	}
}
