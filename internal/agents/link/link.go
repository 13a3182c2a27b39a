// Package link carries one request from a hook or the MCP proxy to the daemon's desk.
//
// It writes HTTP/1.0 by hand: a hook makes one request and exits, and must not pay for a client's set-up.
package link

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server/socket"
)

// The daemon's routes.
const (
	AskPath        = "/v1/link/ask"
	WasAllowedPath = "/v1/link/was-allowed"
	WithdrawPath   = "/v1/link/withdraw"
	TellPath       = "/v1/link/tell"
)

const maxReplyBytes = 64 << 10

var errNonsense = errors.New("the daemon's answer makes no sense")

// A Question is a call with the verdict that its hook reached.
type Question struct {
	Call    agents.Call    `json:"call"`
	Verdict agents.Verdict `json:"verdict"`
}

// Socket is where the daemon listens: SOTTO_SOCKET, or else the home's own.
func Socket() (string, error) { return home.DaemonSocket() }

// Ask returns at once for a passing or denied call, and for a held one when it is settled.
// If ctx ends first, that is the error, and the request waits on for a retry.
func Ask(ctx context.Context, socket string, call agents.Call, verdict agents.Verdict) (agents.Answer, error) {
	if verdict.Ruling == agents.Pass { // only a pause can stop it, so what it holds stays here
		call = agents.Call{Run: call.Run, Kind: call.Kind}
	}
	answer, err := exchange[agents.Answer](ctx, socket, AskPath, Question{call, verdict})
	silentNo := !answer.Proceed && answer.Reason == ""
	if err == nil && (silentNo || answer.Proceed && verdict.Ruling == agents.Deny || answer.Signed && verdict.Ruling != agents.Hold) {
		return agents.Answer{}, errNonsense
	}
	return answer, err
}

// WasAllowed reports, once, that the owner has just signed for this call.
func WasAllowed(ctx context.Context, socket string, call agents.Call) bool {
	allowed, _ := exchange[bool](ctx, socket, WasAllowedPath, call) // in doubt, the host asks
	return allowed
}

// Withdraw ends the wait for a call that is no longer wanted, and voids a late allow. It is no denial.
func Withdraw(ctx context.Context, socket string, call agents.Call) error {
	_, err := exchange[struct{}](ctx, socket, WithdrawPath, call)
	return err
}

// Tell gives news of a run.
func Tell(ctx context.Context, socket string, news agents.News) error {
	_, err := exchange[struct{}](ctx, socket, TellPath, news)
	return err
}

func exchange[Out any](ctx context.Context, path, route string, in any) (none Out, err error) {
	body, err := json.Marshal(in)
	if err != nil {
		return none, err
	}
	conn, err := socket.Dial(ctx, path)
	if err != nil {
		return none, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_, sending := fmt.Fprintf(conn, "POST %s HTTP/1.0\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", route, len(body), body)
	reply, reading := io.ReadAll(io.LimitReader(conn, maxReplyBytes))
	head, content, whole := bytes.Cut(reply, []byte("\r\n\r\n"))
	if !whole {
		return none, cmp.Or(ctx.Err(), sending, reading, errors.New("the daemon gave no answer"))
	}
	if !bytes.HasPrefix(head, []byte("HTTP/1.0 200 ")) {
		var problem struct{ Detail string }
		_ = json.Unmarshal(content, &problem) // it is a refusal either way
		return none, fmt.Errorf("the daemon refused: %s", cmp.Or(problem.Detail, "it may be an older version"))
	}
	var out Out
	if err := json.Unmarshal(content, &out); err != nil {
		return none, errNonsense
	}
	return out, nil
}
