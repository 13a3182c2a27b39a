package agenda

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/internal/tools"
)

const mostItemsSaid = 30

func (e *errand) theList() string {
	name := strings.TrimSpace(strings.TrimSuffix(" "+strings.ToLower(e.List), " list"))
	if house.ListKey(name) == "shopping" {
		name = "shopping"
	}
	return "the " + name + " list"
}

func (e *errand) listed() []entry {
	key := house.ListKey(e.List)
	return e.find(item, func(i entry) bool { return i.List == key })
}

func texts(entries []entry) (texts []string) {
	for _, e := range entries {
		texts = append(texts, e.Text)
	}
	return texts
}

func (e *errand) addItems() (tools.Result, error) {
	listed := e.listed()
	var added []entry
	var had, said []string
	for _, text := range e.Items {
		same := func(i entry) bool { return strings.EqualFold(i.Text, text) }
		if slices.ContainsFunc(listed, same) {
			had = append(had, text)
		} else if text != "" && !slices.ContainsFunc(added, same) {
			added = append(added, entry{Kind: item, List: house.ListKey(e.List), Text: text})
		}
	}
	switch {
	case len(added)+len(had) == 0:
		return fail("I didn't catch what to add.")
	case len(added)+len(listed) > maxItems:
		return fail("A list holds %d things at most.", maxItems)
	case len(added) > 0:
		if err := e.add(added...); err != nil {
			return tools.Result{}, err
		}
		said = append(said, "Added "+prose.List(texts(added), "and")+" to "+e.theList()+".")
	}
	if len(had) > 0 {
		said = append(said, sentence(e.theList()+" already has "+prose.List(had, "and")))
	}
	return report(strings.Join(said, " "), append(added, e.quoted())...), nil
}

// quoted stands for the request's own words, where a result repeats them.
func (e *errand) quoted() entry { return entry{Text: e.theList(), Sources: e.Sources} }

func (e *errand) removeItems() (tools.Result, error) {
	listed := e.listed()
	var removed []entry
	var said []string
	for _, text := range slices.DeleteFunc(e.Items, func(text string) bool { return text == "" }) {
		found := called(listed, text)
		if exact := filter(found, func(i entry) bool { return strings.EqualFold(i.Text, text) }); len(exact) > 0 {
			found = exact
		}
		switch {
		case len(found) == 0:
			said = append(said, sentence(e.theList()+" has no "+text))
		case len(found) > 1:
			said = append(said, fmt.Sprintf("%d things on it fit %s, so I left them.", len(found), text))
		case !slices.Contains(ids(removed), found[0].ID):
			removed = append(removed, found[0])
		}
	}
	if len(removed) == 0 {
		if len(said) == 0 {
			return fail("I didn't catch what to take off.")
		}
		return report("", e.quoted()), tools.Failf("%s", strings.Join(said, " "))
	}
	said = slices.Insert(said, 0, "Took "+prose.List(texts(removed), "and")+" off "+e.theList()+".")
	return done(e.commit(nil, removed), strings.Join(said, " "), append(removed, e.quoted())...)
}

func (e *errand) getList() (tools.Result, error) {
	listed := e.listed()
	if len(listed) == 0 {
		return lookup(sentence(e.theList() + " is empty"))
	}
	has := func(items []string) string { return sentence(e.theList() + " has " + prose.List(items, "and")) }
	result, err := lookup(has(texts(listed)), listed...)
	if more := len(listed) - mostItemsSaid; more > 0 {
		result.Say = has(append(texts(listed[:mostItemsSaid]), fmt.Sprintf("%d more", more)))
	}
	return result, err
}

func (e *errand) clearList() (tools.Result, error) {
	listed := e.listed()
	if len(listed) == 0 {
		return report(sentence(e.theList() + " is already empty")), nil
	}
	return done(e.commit(nil, listed), "Cleared "+count(len(listed), "thing")+" from "+e.theList()+".")
}
