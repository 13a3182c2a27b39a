package yamlfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/testkit/confine"
)

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	nested := func(depth int) string { return "extra: {a: " + repeat("[", depth-2) + repeat("]", depth-2) + "}" }
	sized := func(n int) string { return "name: " + repeat("a", n-len("name: ")) }
	for name, c := range map[string]struct {
		text    func() string
		refusal string
	}{
		"size at":         {func() string { return sized(maxBytes) }, ""},
		"size over":       {func() string { return sized(maxBytes + 1) }, "MiB"},
		"size far over":   {func() string { return sized(4 * maxBytes) }, "MiB"},
		"depth at":        {func() string { return nested(64) }, ""},
		"depth over":      {func() string { return nested(64 + 1) }, "64 levels"},
		"depth far over":  {func() string { return repeat("[", 100_000) }, "64 levels"},
		"dashes":          {func() string { return repeat("- ", maxBytes/2) }, "500,000"},
		"closed first":    {func() string { return repeat("]", 50_000) + repeat("[", 50_000) }, "line 1"},
		"anchors in line": {func() string { return "name: " + repeat("&a ", 100_000) }, "line 1"},
		"tags in line":    {func() string { return "name: " + repeat("!a ", 100_000) }, "line 1"},
		"many items":      {func() string { return "extra: {a: [" + repeat("1,", maxBytes/2-20) + "]}" }, "limit"},
		"many keys":       {func() string { return "extra:\n" + numbered(" k%d: %d\n", 20_000) }, "5000 keys"},
		"many empty keys": {func() string { return "extra:\n" + numbered(" k%d%d:\n", 20_000) }, "5000 keys"},
		"keys at":         {func() string { return "extra:\n" + numbered(" k%d: %d\n", 5000) }, ""},
		"a large house":   {func() string { return "rooms:\n" + numbered("- door_camera: a%d\n  box: [%d, 1]\n", 6000) }, ""},
		"a few aliases":   {func() string { return "extra:\n a0: &a0 [x]\n" + numbered(" a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n", 8) }, ""},
		"many documents":  {func() string { return repeat("---\na\n", 100_000) }, "line"},
		"a long key":      {func() string { return "extra:\n " + repeat("k", 200_000) + ": [" + repeat("1,", 20_000) + "]" }, "limit"},
		"aliases":         {func() string { return "extra:\n a0: &a0 [x]\n" + numbered(" a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n", 40) }, "aliases"},
		"merges": {func() string {
			return "extra:\n a0: &a0 {x: 1}\n" + numbered(" a%[2]d: &a%[2]d {<<: [*a%[1]d, *a%[1]d]}\n", 40)
		}, "aliases"},
		"a loop": {func() string { return "extra: &a {b: *a}" }, "alias"},
	} {
		confine.Cap{MiB: 512, Seconds: 5}.Run(t, name, func(t *testing.T) {
			confine.Expect(t, Decode([]byte(c.text()), new(sample)), c.refusal)
		})
	}
}
