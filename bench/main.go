// Bench times Sotto beside its peers, in one run on one machine. `make bench` runs it from the
// top of the repository, and docs/performance.md gives the method.
//
// Usage: bench [-alone] [-clips PATTERN] [-simulated] [-v] [FEATURE...]
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"
)

var (
	alone     = flag.Bool("alone", false, "leave Pipecat out")
	only      = flag.String("clips", "", "play only the commands that match this regular expression; implies -alone")
	simulated = flag.Bool("simulated", false, "play the commands on the simulated clock, for the answers alone; implies -alone")
	verbose   = flag.Bool("v", false, "print every spoken turn")
)

// A feature has a file of its own, and adds rows to the table.
type feature struct {
	name string
	run  func(*table) error
}

var features = []feature{
	{"privacy", onOneCore(benchPrivacy)},
	{"approval", onOneCore(benchApproval)},
	{"client", benchClient},
	{"hook", benchHook},
	{"cli", benchCLI},
	{"api", benchAPI},
	{"matter", benchMatter},
	{"wall", benchRemote("the Wall", connectWall)},
	{"wyoming", benchRemote("a Wyoming satellite", connectSatellite)},
	{"turn", benchTurn},
	{"untuned", benchUntuned},
	{"chat", benchChat},
	{"pauses", benchPauses},
	{"interrupt", benchInterrupt},
	{"footprint", benchFootprint},
	{"rooms", benchRooms},
	{"scale", benchScale},
}

// onOneCore is as Python has it: the collector gets no core of its own.
func onOneCore(run func(*table) error) func(*table) error {
	return func(results *table) error {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		return run(results)
	}
}

func main() {
	flag.Parse()
	err := run(flag.Args())
	machine.close()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	var all []string
	for _, f := range features {
		all = append(all, f.name)
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return fmt.Errorf("no feature %q: choose from %v", name, all)
		}
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	results, failed := newTable(os.Stdout), 0
	for _, f := range features {
		if len(names) > 0 && !slices.Contains(names, f.name) {
			continue
		}
		began := time.Now()
		if err := attempt(func() error { return f.run(results) }); err != nil {
			failed++
			fmt.Fprintf(os.Stderr, "bench: %s: %v\n", f.name, err)
		}
		trace("%s took %.0f s", f.name, time.Since(began).Seconds())
	}
	results.printNotes()
	if results.missed+failed > 0 {
		return fmt.Errorf("targets missed: %d; features that could not be measured: %d", results.missed, failed)
	}
	return nil
}

func trace(format string, args ...any) {
	if *verbose {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}
