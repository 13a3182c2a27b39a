package errands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// slots are what patterns capture. Most fill the parameter of the same name.
var slots = map[string]pattern{
	"duration":     durationSlot("duration"),
	"started_as":   durationSlot("started_as"),
	"when":         whenSlot(false),
	"closing_when": closingWhen,
	"calendar_day": calendarDay,
	"name":         nameSlot("name"),
	"text_name":    nameSlot("text"),
	"list":         nameSlot("list"),
	"topic":        nameSlot("topic"),
	"padding":      padding,
	"known_list":   knownList,
	"area":         area,
	"text":         freeSlot("text"),
	"further_text": furtherText,
	"items":        freeSlot("items"),
	"about":        freeSlot("about"),
	"query":        freeSlot("query"),
}

// freeSlot takes as few words as will do.
func freeSlot(param string) pattern {
	return func(r *reader, i int, next func(int) bool) bool {
		for end := i + 1; end <= len(r.words); end++ {
			if r.holding(param, span{i, end}, end, next) {
				return true
			}
		}
		return false
	}
}

const longestName = 3

// notInNames keeps a name from swallowing the sentence around it.
var notInNames = prose.Set(`a an the my our your his her their this that these those it me us i you we all every any some both each another other
	no not dont never and or but then if when what whats which how why is are was were be do does did have has can will would
	to for of on off in at by from with about up out after before until except than too please thanks now again later ago yesterday
	timer timers alarm alarms reminder reminders list lists named called new first second third last next previous latest
	set start cancel stop pause resume delete remove clear add put turn time left remaining status more
	am pm oclock seconds minute minutes hour hours half today tomorrow tonight`)

func nameSlot(param string) pattern {
	return func(r *reader, i int, next func(int) bool) bool {
		for end := i + 1; end <= min(i+longestName, len(r.words)); end++ {
			w := r.words[end-1]
			if _, after := r.number(end - 1); after >= end || isDigit(w.text[0]) || notInNames[w.text] || w.pause && end > i+1 ||
				strings.ContainsAny(w.text[:1], "-.") {
				break
			}
			if r.holding(param, strings.ToLower(r.text[r.words[i].start:w.end]), end, next) {
				return true
			}
		}
		return false
	}
}

// paddingWords add nothing to a question that only reads something out.
var paddingWords = prose.Set(`i ive im me my we our us you the a an any all some there that which what whats is are am be been do does did have has got had
	of on in for about with up to if whether please currently current already still right now so far else anything everything something
	set scheduled planned booked listed saved written made added put active existing upcoming coming happening going due pending available left
	time times when items things stuff contents details information info rundown summary overview know tell show see look like looks looking`)

const longestPadding = 8

// padding passes over any run of such words, in whatever order.
func padding(r *reader, i int, next func(int) bool) bool {
	for end := i; end <= i+longestPadding; end++ {
		if next(end) {
			return true
		} else if !paddingWords[r.at(end)] {
			break
		}
	}
	return false
}

func area(r *reader, i int, next func(int) bool) bool {
	return slices.ContainsFunc(r.Areas, func(name string) bool {
		end := r.pastName(i, name)
		return end > i && r.holding("area", name, end, next)
	})
}

// pastName is past for a name as its owner wrote it, so that "bed room" finds "Bedroom".
func (u utterance) pastName(i int, name string) int {
	rest := strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return r
	}, unmarked.Replace(strings.ToLower(name)))
	for end := i; end < len(u.words); end++ {
		var ok bool
		if rest, ok = strings.CutPrefix(rest, u.at(end)); !ok {
			break
		} else if rest == "" {
			return end + 1
		}
	}
	return i
}
