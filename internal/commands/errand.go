package commands

import (
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/errands"
	"github.com/sotto/sotto/internal/house"
)

func listsOf(h *house.House) (names []string) {
	for _, e := range h.Entities() {
		if e.Domain() == "todo" {
			names = slices.Concat(names, []string{e.Name}, e.Aliases)
		}
	}
	return names
}

// errand understands a text about a timer, reminder, list or the like.
func (p *Parser) errand(text string, previous *errands.Reading) (Understanding, bool) {
	context := p.errands
	context.Previous = previous
	// It is told only of the areas that the text names, so the size of the house costs nothing.
	for _, t := range tag(split(text), p.index.places) {
		context.Areas = append(context.Areas, t.areas...)
	}
	reading, ok := errands.Understand(text, context)
	if !ok {
		return Understanding{}, false
	}
	var actions []approval.Action
	for _, a := range reading.Actions {
		calls, obstacle := p.onHouseList(a)
		if obstacle != "" {
			return Understanding{Question: obstacle}, true
		}
		actions = append(actions, calls...)
	}
	u := proposal(actions...)
	u.Question, u.memory.errand = reading.Question, &reading
	return u, true
}

var todoServices = map[string]string{
	"list.add": "todo.add_item", "list.remove": "todo.remove_item", "list.complete": "todo.update_item", "list.get": "todo.get_items",
}

// onHouseList turns an errand on a list that the house keeps into that house's calls, one an item.
func (p *Parser) onHouseList(a approval.Action) (calls []approval.Action, obstacle string) {
	if house.Domain(a.Type) != "list" {
		return []approval.Action{a}, ""
	}
	name, _ := a.Params["list"].(string)
	list, ok := p.house.List(name)
	if !ok {
		return []approval.Action{a}, ""
	}
	service := todoServices[a.Type]
	if service == "" {
		return nil, "I can't clear a list that Home Assistant keeps, but I can take things off it by name."
	}
	items, _ := a.Params["items"].([]string)
	calls = make([]approval.Action, max(len(items), 1))
	for i := range calls {
		params := map[string]any{}
		if items != nil {
			params["item"] = items[i]
		}
		if a.Type == "list.complete" {
			params["status"] = "completed"
		}
		var err error
		if calls[i], err = p.house.Action(service, []string{list.ID}, params); err != nil {
			return nil, "That is too long for the list."
		}
	}
	return calls, ""
}
