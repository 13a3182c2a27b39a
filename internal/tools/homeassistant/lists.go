package homeassistant

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
)

const (
	listOrigin   = "a shared list" // others, and other programs, can write to it
	mostSaid     = 12
	mostForModel = 100
	longestEntry = 200
	stillOpen    = "needs_action"
)

type item struct{ UID, Summary, Status string }

func (m *mirror) items(ctx context.Context, list house.Entity) ([]item, error) {
	var response struct{ Items []item }
	err := m.call(ctx, serviceCall{"todo", "get_items", fields{"status": []string{stillOpen, "completed"}}}, list.ID, &response)
	return response.Items, err
}

func (m *mirror) list(ctx context.Context, a approval.Action, targets []house.Entity) (tools.Result, error) {
	if len(targets) > 1 {
		return tools.Result{}, tools.Failf("I can work only one list at a time.")
	}
	list := targets[0]
	name := "the " + strings.TrimSuffix(strings.TrimPrefix(list.Spoken(), "the "), " list") + " list"
	before, err := m.items(ctx, list)
	switch {
	case err != nil:
		return tools.Result{}, tools.Failf("Home Assistant can't open %s, so I did nothing.", name)
	case a.Type == "todo.get_items":
		return readList(name, before), nil
	}
	text, _ := a.Params["item"].(string)
	status, _ := a.Params["status"].(string)
	text = strings.TrimSpace(text)
	c := serviceCall{"todo", strings.TrimPrefix(a.Type, "todo."), fields{"item": text}}
	found, listed := findItem(before, text, status != stillOpen)
	var say string
	var done func(after []item) bool
	switch {
	case a.Type == "todo.add_item" && listed && found.Status == stillOpen:
		return tools.Result{Say: fmt.Sprintf("There is already %s on %s.", text, name), Private: true}, nil
	case a.Type == "todo.add_item":
		say = "Added %s to %s."
		done = func(after []item) bool {
			added, ok := findItem(after, text, true)
			return ok && added.Status == stillOpen
		}
	case !listed:
		return tools.Result{}, tools.Failf("That isn't on %s.", name)
	case a.Type == "todo.remove_item":
		say, c.data["item"] = "Took %s off %s.", found.UID
		done = func(after []item) bool { return !slices.Contains(after, found) }
	default:
		say = map[bool]string{true: "Put %s back on %s.", false: "Ticked off %s on %s."}[status == stillOpen]
		c.data["item"], c.data["status"], found.Status = found.UID, status, status
		done = func(after []item) bool { return slices.Contains(after, found) }
	}
	if _, refused := errors.AsType[refusal](m.call(ctx, c, list.ID, nil)); refused {
		return tools.Result{}, tools.Failf("Home Assistant would not change %s.", name)
	}
	if after, err := m.items(ctx, list); err != nil {
		return tools.Result{}, tools.Unsuref("Home Assistant stopped answering, and I can't tell whether %s was changed.", name)
	} else if !done(after) {
		return tools.Result{}, tools.Failf("I asked, but %s doesn't show the change.", name)
	}
	return tools.Result{Say: fmt.Sprintf(say, text, name), Private: true}, nil
}

// findItem prefers an open item, or else a completed one, among those of that text.
func findItem(items []item, text string, open bool) (found item, ok bool) {
	for _, it := range items {
		if strings.EqualFold(strings.TrimSpace(it.Summary), text) && (!ok || (it.Status == stillOpen) == open) {
			found, ok = it, true
		}
	}
	return found, ok
}

func readList(name string, items []item) tools.Result {
	var open []string
	for _, it := range items {
		if it.Status == stillOpen {
			open = append(open, shortLine(it.Summary, longestEntry))
		}
	}
	if len(open) == 0 {
		say := "There is nothing on " + name + "."
		return tools.Result{Say: say, Content: say, Lookup: true, Private: true}
	}
	return tools.Result{
		Say: "On " + name + ": " + firstOf(open, mostSaid, ", ") + ".", Content: firstOf(open, mostForModel, "\n"),
		Origin: listOrigin, Lookup: true, Private: true,
	}
}

func firstOf(lines []string, most int, joint string) string {
	if more := len(lines) - most; more > 0 {
		lines = append(lines[:most:most], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, joint)
}
