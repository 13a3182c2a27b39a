// Bench times Sotto beside its peers, in one run on one machine. `make bench` runs it from the
// top of the repository, and docs/performance.md gives the method.
//
// Usage: bench [FEATURE...]
package main

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
)

// features each have a file of their own, which adds rows to the table.
var features = map[string]func(*table) error{
	"privacy":  benchPrivacy,
	"approval": benchApproval,
	"client":   benchClient,
	"hook":     benchHook,
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	all := slices.Sorted(maps.Keys(features))
	if len(names) == 0 {
		names = all
	}
	for _, name := range names {
		if features[name] == nil {
			return fmt.Errorf("no feature %q: choose from %v", name, all)
		}
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	runtime.GOMAXPROCS(1) // as Python has: the collector gets no core of its own
	results := newTable(os.Stdout)
	for _, name := range names {
		if err := features[name](results); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if results.missed > 0 {
		return fmt.Errorf("targets missed: %d", results.missed)
	}
	return nil
}
