package errands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

var listRules = []rule{
	{"list.clear", `
		(clear [out]|empty|wipe|reset|erase|delete|remove|get rid of|throw (away|out)|trash|discard) <list>
		<want> <list> [to be] (cleared|emptied|deleted|removed|erased)
		(<delete>|take|cross|wipe) (everything|all [the] (items|things)) <from> <list>`, isOurList},
	{"list.get", `
		<ask> (<whatis>|what else is|what (items|things) are|what [else] <have>|how many (items|things) are) [left|still] (on|in) <list>
		(<tell>|<whatis>|open) <list> [out|back] [to me]
		<tell> (everything|[all] [the] (items|things)) (on|in) <list>
		[<have>] anything [left] (on|in) <list>
		what does <list> (say|have on it|look like)
		is <list> empty
		(count|<tell>|what are) [all] [the] [number of] (items|things|contents|entries) (on|in|of) <list>
		<ask> what (did i|have i|ive|i have|i) (put|added|got|written) (on|in|to) <list>
		<ask> how (long is|many (items|things) <have> (on|in)) <list>
		<query> {padding} (my|our) ({known_list} [list]|{list} list|list) [for today|today|(have|has) on it|contain|contains]
		what do (i|we) (need|have) to buy
		what do (i|we) need from the (shop|shops|store|supermarket|grocery store)`, isOurList},
	{"list.add", `
		(add|put|new) <item> (<onto>|for) <list>
		(add to|update) <list>
		update <list> with {items}
		<want> {items} (added|put) <onto> <list>
		(add|put|stick|pop|write [down]|jot down|note [down]|include|<want> to (add|put)) {items} [down] <onto> <list> [too|as well]
		(add|put) <onto> <list> {items}
		((we are|were|i am|im) [nearly|almost|all] (out of|low on|running (low on|out of))|(weve|we have|ive|i have) run out of|(we|i) (ran out of|need [to (buy|get)])) {items} [so|and] [(can|could) you] [please] (add|put) (it|them|that|those|some) <onto> <list>
		add {items} (too|as well) +it`, func(e *errand) bool {
		if e.flags["it"] {
			if !e.follows("list.add") {
				return false
			} else if e.previous.has("list") {
				e.params["list"] = e.previous.params["list"]
			}
		}
		return namesItems(e)
	}},
	{"list.complete", `
		(check|tick|cross|mark) off {items} <from> <list>
		(check|tick|cross|mark) {items} off [on|in|of|from] <list>
		(complete|finish) {items} <from> <list>
		mark {items} [as] (done|complete|completed|bought|finished) <from> <list>
		mark {items} <from> <list> [as] (done|complete|completed|bought|finished)
		(tick|cross|check) off {items}
		(tick|cross) {items} off`, namesItems},
	{"list.remove", `
		(<delete>|take) <item> <from> <list>
		(<delete>|take off) {items} <from> <list>
		<want> {items} (removed|deleted|taken) <from> <list>
		(take|drop|strike|scratch) {items} (off of|off|from|out of) <list>`, namesItems},
}

const toDo = "to-do"

// knownList takes the names that are a list's with no "list" after them.
func knownList(r *reader, i int, next func(int) bool) bool {
	if end := r.past(i, "to do", "to dos", "todo", "todos"); end > i {
		return r.holding("list", toDo, end, next)
	}
	if end := r.past(i, "groceries", "shopping"); end > i && (r.at(end) == "list" || r.past(i-2, "to the", "to my", "to our") == i) {
		return r.holding("list", r.at(i), end, next)
	}
	return slices.ContainsFunc(r.Lists, func(name string) bool {
		end := r.pastName(i, name)
		return end > i && r.holding("list", strings.TrimSuffix(strings.ToLower(name), " list"), end, next)
	})
}

var (
	otherLists = prose.Set("play song songs music track contact contacts mailing email waiting friend friends favorites favourites block blocked")
	// What these stand for is known only to the conversation.
	notItems = prose.Set("it that this them those these me us him her everything all anything nothing something what whatever not no")
)

func isOurList(e *errand) bool {
	return !slices.ContainsFunc(strings.Fields(e.text("list")), func(text string) bool { return otherLists[text] })
}

func namesItems(e *errand) bool {
	if !e.has("items") {
		return isOurList(e)
	}
	return isOurList(e) && (len(e.free) == 0 || !notItems[e.free[0]] || e.free[0] == "all" && slices.Contains(e.free, "purpose")) &&
		!slices.ContainsFunc(e.free, func(text string) bool { return text == "list" || text == "not" }) &&
		len(splitItems(e.text("items"), e.text("list"))) > 0
}

var (
	betweenItems = lazy.Regexp(`(?i)[,;]\s+(?:and\s+)?(?:also\s+)?|\s+(?:and|&|plus)\s+(?:also\s+)?`)
	betweenTasks = lazy.Regexp(`(?i)[,;]\s+(?:and\s+)?`)
	pairs        = lazy.Regexp(`(?i)\b(?:mac(?:aroni)? (?:and|&) cheese|salt (?:and|&) vinegar|half (?:and|&) half|fish (?:and|&) chips|` +
		`cheese (?:and|&) onion|sweet (?:and|&) sour|gin (?:and|&) tonic|and a half)\b`)
	someOf    = lazy.Regexp(`^(?i:some more|some|more) `)
	taskLists = prose.Set(toDo + " chores chore tasks task jobs")
	// No two of these make one thing, so they are told apart where a recogniser writes no commas.
	staples = prose.Set(`eggs milk bread butter cheese apples bananas oranges lemons grapes potatoes tomatoes onions carrots
		coffee tea sugar pasta cereal yogurt yoghurt bacon ham`)
)

// splitItems cuts "eggs, milk and bread" in three, but leaves the task "call Mum and Dad" whole.
func splitItems(text, list string) []string {
	between := betweenItems
	if taskLists[list] {
		between = betweenTasks
	}
	var items []string
	start, whole := 0, pairs().FindAllStringIndex(text, -1)
	for _, cut := range append(between().FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if cut[0] < len(text) && slices.ContainsFunc(whole, func(pair []int) bool { return pair[0] < cut[1] && cut[0] < pair[1] }) {
			continue
		}
		item := someOf().ReplaceAllString(text[start:cut[0]], "")
		if !taskLists[list] {
			item = strings.TrimPrefix(item, "the ")
		}
		start = cut[1]
		if parts := strings.Fields(item); slices.ContainsFunc(parts, func(part string) bool { return !staples[strings.ToLower(part)] }) {
			items = append(items, item)
		} else {
			items = append(items, parts...)
		}
	}
	return items
}
