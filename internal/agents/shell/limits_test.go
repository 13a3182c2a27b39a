package shell_test

import (
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/agents/shell"
	"github.com/sotto/sotto/internal/testkit/confine"
)

func TestLimits(t *testing.T) {
	const tooLarge = "too long or too intricate"
	filled := func(unit string) string { return strings.Repeat(unit, (shell.MaxBytes-20)/len(unit)) }
	nested := func(depth int) string { return strings.Repeat("( ", depth) + "ls" + strings.Repeat(" )", depth) }
	for name, c := range map[string]struct{ text, refusal string }{
		"size at":        {"echo " + strings.Repeat("a", shell.MaxBytes-5), ""},
		"size over":      {"echo " + strings.Repeat("a", shell.MaxBytes-4), tooLarge},
		"depth under":    {nested(90), ""},
		"depth over":     {nested(201), tooLarge},
		"depth far over": {nested(shell.MaxBytes / 5), tooLarge},
		"conditions":     {filled("if "), "the command is"},
		"loops":          {filled("while "), "the command is"},
		"indexes":        {"echo $((" + filled("a[") + "))", "the command is"},
		"signs":          {"echo $((" + filled("!") + "1))", "the command is"},
		"tests":          {"[[ " + filled("! ") + "a ]]", "the command is"},
		"timers":         {filled("time ") + "ls", "the command is"},
		"pipes":          {filled("a|") + "a", "the command is"},
		"braces":         {"echo " + strings.Repeat("{a,b}", 60), tooLarge},
		"a range":        {"echo {1..99999999999}", ""},
		"doubling":       {"a=aaaaaaaa;" + strings.Repeat("a=$a$a;", 60) + "echo $a", tooLarge},
		"recursion":      {"f() { f; f; }; f", tooLarge},
	} {
		confine.Cap{MiB: 384, Seconds: 5}.Run(t, name, func(t *testing.T) {
			_, err := shell.Read(c.text, shell.Start{Folder: t.TempDir()})
			confine.Expect(t, err, c.refusal)
		})
	}
}
