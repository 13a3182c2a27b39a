package shell_test

import (
	"fmt"
	"testing"

	"github.com/sotto/sotto/internal/agents/shell"
)

func TestTheLastCommandIsSeenAsItWouldRun(t *testing.T) {
	for text, want := range map[string]string{
		`x="a b"; sudo env A=1 timeout 5 r\m $x "$x" ~/{c,d}`: `["rm" "a" "b" "a b" "/h/c" "/h/d"] [/p]`,
		`(cd /); sh -c 'cat "$1"' _ a`:                        `["cat" "a"] [/p]`,
		`true && cd /; ls "$(cat a)"`:                         `["ls" "\x00"] [/ /p]`,
	} {
		script, err := shell.Read(text, shell.Start{Folder: "/p", Project: "/p", Home: "/h"})
		if err != nil {
			t.Fatal(err)
		}
		last := script.Commands[len(script.Commands)-1]
		if got := fmt.Sprintf("%q %v", last.Args, last.Folders); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
