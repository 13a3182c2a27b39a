package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/server"
)

var scopeWords = map[desk.Scope]string{desk.Once: "once", desk.ThisRun: "for this run", desk.Always: "always in this project"}

// labelled marks each line of an agent's text, so that none can pass for another field or request.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("  %-8s| %s\n", label, strings.ReplaceAll(text, "\n", "\n          | "))
}

// showCall shows all that is signed for an agent's call.
func showCall(r approval.Request) string {
	text := labelled("agent", r.Asker.Agent) + labelled("after", r.Action.Origin)
	for _, name := range slices.Sorted(maps.Keys(r.Action.Params)) {
		text += labelled(name, fmt.Sprint(r.Action.Params[name]))
	}
	return strings.TrimSuffix(text, "\n")
}

func isAgents(r approval.Request) bool {
	return strings.HasPrefix(r.Action.Type, approval.CodingPrefix)
}

// widen gets the request for a wider scope. Its hash is worked out from what was shown, so nothing else can be signed.
func (d *deviceCommand) widen(ctx context.Context, shown approval.Request, scope desk.Scope) (wider approval.Request, err error) {
	if !isAgents(shown) {
		return wider, errors.New("only a coding agent's call can be allowed for longer than once")
	}
	daemon, err := d.connect()
	if err != nil {
		return wider, err
	}
	var w server.Waiting
	if err := daemon.Post(ctx, "/v1/house/waiting/"+shown.ID+"/widen", server.Widening{Scope: scope}, &w); err != nil {
		return wider, err
	}
	wider = shown
	wider.ID, wider.Nonce, wider.Expires, wider.Action.Params = w.ID, w.Nonce, w.Expires, maps.Clone(shown.Action.Params)
	wider.Action.Params["scope"] = string(scope)
	wider.Hash, err = wider.Action.Hash()
	return wider, err
}
