package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/tools"
)

// A Tool is a server as the gate sees it.
type Tool struct {
	*Server
	Owners tools.Owners
}

// Handles accepts mcp.SERVER.*.
func (t Tool) Handles(actionType string) bool {
	return strings.HasPrefix(actionType, t.Settings.ActionType(""))
}

// Offer describes the server's tools to a model.
func (t Tool) Offer() (offered []conversation.Tool) {
	for _, e := range t.state.Load().entries {
		offered = append(offered, conversation.Tool{
			Definition: e.definition, Lookup: e.Lookup, Local: e.Local, OwnersOnly: true,
			Action: func(arguments json.RawMessage) (approval.Action, error) {
				return e.action(t.Settings.ActionType(e.Name), arguments)
			},
		})
	}
	return offered
}

// action reads the arguments as the guard does, so no number is rounded and no key repeated.
func (e entry) action(actionType string, arguments json.RawMessage) (approval.Action, error) {
	var read approval.Action
	if !json.Valid(arguments) {
		return read, errors.New("the arguments are not JSON")
	} else if err := read.UnmarshalJSON([]byte(`{"type":"any","params":` + string(arguments) + `}`)); err != nil {
		return read, err
	}
	action := approval.Action{Type: actionType, Params: read.Params}
	if e.Money != nil {
		if err := e.price(&action); err != nil {
			return approval.Action{}, err
		}
	}
	return action, nil
}

// Run makes the call once. If no answer comes it says so, and does not try again.
func (t Tool) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	if err := t.Owners.Admit(call); err != nil {
		return tools.Result{}, err
	}
	now, server := t.state.Load(), "the "+t.Settings.Name+" server"
	i := slices.IndexFunc(now.entries, func(e entry) bool { return t.Settings.ActionType(e.Name) == call.Action.Type })
	switch {
	case now.session == nil:
		return tools.Result{}, tools.Failf("I did nothing, since %s is not connected.", server)
	case i < 0:
		return tools.Result{}, tools.Failf("I did nothing, since %s has changed or removed that tool.", server)
	}
	e, request := now.entries[i], &sdk.CallToolParams{Name: now.entries[i].Name}
	if len(call.Action.Params) > 0 {
		request.Arguments = call.Action.Params
	}
	ctx, cancel := context.WithTimeout(ctx, t.TimeLimit)
	defer cancel()
	answer, err := now.session.CallTool(ctx, request)
	if err != nil {
		t.checkSoon()
	}
	switch {
	case (err != nil || answer.NeedsInput()) && e.Lookup:
		return tools.Result{}, tools.Failf("I got no usable answer from %s.", server)
	case err != nil || answer.NeedsInput():
		return tools.Result{}, tools.Unsuref("I got no usable answer from %s, so I can't tell whether it was done. I won't try again.", server)
	case answer.IsError:
		return tools.Result{}, tools.Failf("That failed, according to %s.", server)
	}
	result := tools.Result{Say: "That's done, according to " + server + ".", Content: textOf(answer), Origin: server, Lookup: e.Lookup}
	if e.Lookup {
		result.Say = conversation.Quote(server, result.Content, "")
	}
	return result.Tagged(cmp.Or(e.Privacy, t.Settings.Privacy, config.TagPrivate)), nil
}

func textOf(answer *sdk.CallToolResult) string {
	var parts []string
	for _, content := range answer.Content {
		text := "(something that is not text)"
		switch c := content.(type) {
		case *sdk.TextContent:
			text = c.Text
		case *sdk.ResourceLink:
			text = c.URI
		case *sdk.EmbeddedResource:
			if c.Resource != nil {
				text = cmp.Or(c.Resource.Text, text)
			}
		}
		parts = append(parts, text)
	}
	if len(parts) == 0 && answer.StructuredContent != nil {
		structured, _ := json.Marshal(answer.StructuredContent) // it came from JSON
		return string(structured)
	}
	return strings.Join(parts, "\n")
}
