package house

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// List finds the to-do list that a name means, with or without the word "list". The empty name is the shopping list.
func (h *House) List(name string) (Entity, bool) {
	wanted := cmp.Or(listName(name), "shopping")
	for _, e := range h.Entities() {
		if e.Domain() != "todo" {
			continue
		}
		labels := append([]string{e.Name}, e.Aliases...)
		if slices.ContainsFunc(labels, func(label string) bool { return listName(label) == wanted }) {
			return e, true
		}
	}
	return Entity{}, false
}

func listName(label string) string {
	name := strings.Join(slices.DeleteFunc(prose.Words(label), func(word string) bool {
		return word == "the" || word == "my" || word == "our" || word == "list"
	}), "")
	if name == "grocery" || name == "groceries" {
		return "shopping"
	}
	return name
}
