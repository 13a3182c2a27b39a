// Package early runs `sotto hook` before the rest of the program has been initialised.
//
// A host waits for the hook before every use of a tool, and the libraries behind the other commands take longer to
// initialise than the hook takes to run. Go initialises a package once its own imports are ready, which for this
// one is before net/http and all that builds on it. Only speed depends on that order, and a test watches it.
package early

import (
	"os"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/hook"
)

func init() {
	if len(os.Args) < 2 || os.Args[1] != "hook" {
		return
	}
	// Wrong arguments go to the hook too, which refuses. A usage error would let the host run the tool.
	if args := os.Args[2:]; !slices.Contains(args, "--help") && !slices.Contains(args, "-h") {
		os.Exit(hook.Main(strings.Join(args, " "), os.Stdin, os.Stdout, os.Stderr))
	}
}
