package terminal

import (
	"regexp"
	"sync"
)

// pattern compiles on first use, since every hook loads this package and none reads a screen.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
