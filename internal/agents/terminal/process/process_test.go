package process

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"
)

func TestTheAgentIsFoundThroughShells(t *testing.T) {
	if os.Getenv("AS_HOOK") != "" {
		fmt.Print(Agent())
		os.Exit(0)
	}
	out, err := exec.Command("sh", "-c", `AS_HOOK=1 "$0" -test.run "$1"; true`, os.Args[0], t.Name()).Output()
	if err != nil || string(out) != strconv.Itoa(os.Getpid()) {
		t.Errorf("%q, %v; want %d", out, err, os.Getpid())
	}
}

func TestOnlyTheSameProcessIsAlive(t *testing.T) {
	here := Here(os.Getpid())
	earlier := here
	earlier.AgentStart = "1"
	if !Alive(here) || Alive(earlier) || Alive(Here(0)) {
		t.Errorf("this: %v, an earlier one: %v, none: %v", Alive(here), Alive(earlier), Alive(Here(0)))
	}
}
