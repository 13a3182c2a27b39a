package homeassistant

import (
	"errors"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/house"
)

var calendarDays = []string{"today", "tomorrow", "week", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

// Offer tells a language model of the calendars and lists. It names neither, since names are outside text.
func (h *House) Offer() (offered []conversation.Tool) {
	has := func(domain string) bool {
		return slices.ContainsFunc(h.Snapshot().Entities(), func(e house.Entity) bool { return e.Domain() == domain })
	}
	if has("calendar") {
		offered = append(offered, calendarTool())
	}
	if has("todo") {
		offered = append(offered, h.readListTool(), h.changeListTool())
	}
	return offered
}

func calendarTool() conversation.Tool {
	type arguments struct {
		Day string `json:"day"`
	}
	return conversation.Tool{
		Definition: conversation.Define("read_calendar", "The household's calendar.", conversation.Schema{
			"day": conversation.Schema{"enum": calendarDays},
		}, "day"),
		Lookup: true, Local: true,
		Action: conversation.Decoding(func(a arguments) (approval.Action, error) {
			if !slices.Contains(calendarDays, a.Day) {
				return approval.Action{}, house.ErrBadParameter
			}
			return approval.Action{Type: getCalendar, Params: fields{"day": a.Day}}, nil
		}),
	}
}

func (h *House) listAction(typ, name string, params fields) (approval.Action, error) {
	now := h.Snapshot()
	list, ok := now.List(name)
	if !ok {
		return approval.Action{}, errors.New("there is no shared list of that name")
	}
	return now.Action(typ, []string{list.ID}, params)
}

func (h *House) readListTool() conversation.Tool {
	type arguments struct {
		List string `json:"list"`
	}
	return conversation.Tool{
		Definition: conversation.Define("read_shared_list", "A to-do or shopping list in Home Assistant, by name.", conversation.Schema{
			"list": conversation.TextSchema,
		}, "list"),
		Lookup: true, Local: true,
		Action: conversation.Decoding(func(a arguments) (approval.Action, error) { return h.listAction("todo.get_items", a.List, nil) }),
	}
}

// changeListTool is not Local: a list may be kept by a service outside the house.
func (h *House) changeListTool() conversation.Tool {
	type arguments struct {
		List   string `json:"list"`
		Change string `json:"change"`
		Item   string `json:"item"`
	}
	types := map[string]string{"add": "todo.add_item", "remove": "todo.remove_item", "complete": "todo.update_item"}
	return conversation.Tool{
		Definition: conversation.Define("shared_list", "Change a to-do or shopping list in Home Assistant.", conversation.Schema{
			"list": conversation.TextSchema, "change": conversation.Schema{"enum": []string{"add", "remove", "complete"}}, "item": conversation.TextSchema,
		}, "list", "change", "item"),
		Action: conversation.Decoding(func(a arguments) (approval.Action, error) {
			params := fields{"item": a.Item}
			if a.Change == "complete" {
				params["status"] = "completed"
			}
			return h.listAction(types[a.Change], a.List, params)
		}),
	}
}
