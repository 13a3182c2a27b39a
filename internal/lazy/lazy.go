// Package lazy puts work off until first use, so that a command which never needs it starts no slower.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first asked for.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
