// Break-laws shows that the simulation can fail. It breaks each law on purpose, in a build overlay that leaves
// the tree untouched, and requires the simulation to name that law and to do so again from the seed that it printed.
//
// Run it from the root of the checkout: go run ./scripts/break-laws [LAW...]
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

const mostSteps = "100000"

var verdict = regexp.MustCompile(`seed (\d+) breaks law (\d): .*`)

func main() {
	log.SetFlags(0)
	tried, missed := 0, 0
	for _, b := range breaches {
		if laws := os.Args[1:]; len(laws) > 0 && !slices.Contains(laws, strconv.Itoa(b.law)) {
			continue
		}
		tried++
		caught, err := try(b)
		if err != nil {
			missed++
			caught = "NOT CAUGHT: " + err.Error()
		}
		fmt.Printf("law %d, %s\n    %s\n", b.law, b.what, caught)
	}
	if tried == 0 {
		log.Fatal("the laws are numbered 1 to 8")
	}
	if fmt.Printf("%d of %d caught\n", tried-missed, tried); missed > 0 {
		os.Exit(1)
	}
}

// try returns the simulation's verdict on a breach, if that is the right one.
func try(b breach) (string, error) {
	folder, err := os.MkdirTemp("", "break-laws-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	program, err := build(b, folder)
	if err != nil {
		return "", err
	}
	found := simulate(program, "")
	switch {
	case found == nil:
		return "", fmt.Errorf("no law was named in %s steps", mostSteps)
	case found[2] != strconv.Itoa(b.law):
		return "", fmt.Errorf("another law was named: %s", found[0])
	case !slices.Equal(found, simulate(program, found[1])):
		return "", fmt.Errorf("it did not replay: %s", found[0])
	}
	return found[0], nil
}

// build compiles the simulation with the edit in place of the file.
func build(b breach, folder string) (program string, err error) {
	root, err := os.Getwd()
	if err != nil {
		return "", err
	}
	path, broken, err := b.apply(root)
	if err != nil {
		return "", err
	}
	edited, overlay, program := filepath.Join(folder, "broken.go"), filepath.Join(folder, "overlay.json"), filepath.Join(folder, "simulation")
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {path: edited}})
	if err := errors.Join(err, os.WriteFile(edited, []byte(broken), 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		return "", err
	}
	compile := exec.CommandContext(context.Background(), //nolint:gosec // its own files
		"go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-overlay", overlay, "-o", program, "./internal/simulation")
	if output, err := compile.CombinedOutput(); err != nil {
		return "", fmt.Errorf("the edit does not compile: %w\n%s", err, output)
	}
	return program, nil
}

// simulate plays one seed, or else one after another, and returns the verdict with its seed and law.
func simulate(program, seed string) []string {
	run := exec.CommandContext(context.Background(), program, "-test.run", "TestTheLawsHold", "-test.cpu", "1")
	run.Env = append(os.Environ(), "SOTTO_SIM_STEPS="+mostSteps, "SOTTO_SIM_SEED="+seed)
	output, _ := run.CombinedOutput() // it is meant to fail
	return verdict.FindStringSubmatch(string(output))
}
