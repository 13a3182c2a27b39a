// Package hook is the process that a host runs before each use of a tool.
//
// The hosts run the tool if their hook crashes, hangs or prints nonsense, so every way out of here is an answer.
package hook

import (
	"context"
	"fmt"
	"io"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/hosts"
)

// HostTimeout is how long a host must be told to wait for the hook.
const HostTimeout = 150 * time.Second

const (
	deadline   = HostTimeout - 10*time.Second
	ownerWait  = deadline - 5*time.Second
	daemonWait = time.Second // for anything but a held call
	inputWait  = 10 * time.Second
)

// blocking is the status by which every host is told to refuse, with the reason on standard error.
const blocking = 2

// Main answers the one event on stdin.
func Main(host string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	return run(ctx, agents.Host(host), decide, stdin, stdout, stderr)
}

type decider func(context.Context, hosts.Event) agents.Answer

func run(ctx context.Context, host agents.Host, decide decider, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	known := slices.Contains(hosts.All(), host)
	var seen atomic.Uint32 // the moment, once it is known
	answers := make(chan agents.Answer, 2)
	go func() {
		defer func() {
			if recover() != nil {
				answers <- refusal("its hook failed")
			}
		}()
		silence := time.AfterFunc(inputWait, func() { answers <- refusal("the hook's input did not arrive") })
		input, err := io.ReadAll(io.LimitReader(stdin, hosts.MaxInput+1))
		seen.Store(uint32(hosts.MomentOf(input)))
		if len(input) > hosts.MaxInput { // a host whose write fails may not read the answer
			_, _ = io.Copy(io.Discard, stdin)
		}
		silence.Stop()
		if !known {
			answers <- refusal("the hook must be run as `sotto hook claude-code`, `sotto hook codex` or `sotto hook gemini`")
			return
		}
		var event hosts.Event
		if err == nil {
			event, err = hosts.Parse(host, input)
		}
		if err != nil {
			answers <- refusal("the hook's input cannot be read: " + err.Error())
			return
		}
		answers <- decide(ctx, event)
	}()

	var answer agents.Answer
	select {
	case answer = <-answers:
	case <-ctx.Done():
		answer = refusal("its hook was stopped before there was an answer")
	}
	moment := hosts.Moment(seen.Load()) //nolint:gosec // it was stored from a Moment
	if known {
		reply := hosts.Reply(host, moment, answer)
		if len(reply) == 0 {
			return 0
		}
		if _, err := stdout.Write(reply); err == nil || answer.Proceed {
			return 0
		}
	}
	_, _ = fmt.Fprintln(stderr, answer.Reason)
	if moment == hosts.Otherwise {
		return 1
	}
	return blocking
}

func refusal(cause string) agents.Answer {
	return agents.Answer{Reason: "Sotto denied this call, because " + cause + "."}
}
