package house

import "cmp"

// ListKey is the same for every way of saying one list's name. The empty name is the shopping list.
func ListKey(name string) string { return cmp.Or(listName(name), "shopping") }
