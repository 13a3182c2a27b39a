package conversation

import (
	"slices"
	"strings"
	"unicode"
)

// evidence is what this turn's look-ups returned.
type evidence struct {
	house   []string // plain, a line for each device
	outside string   // plain, what outsiders wrote
	results []callRecord
}

func (e *exchange) evidence() (found evidence) {
	for _, call := range e.calls() {
		if plain(call.result) == "" {
			continue
		}
		found.results = append(found.results, *call)
		if call.origin != "" {
			found.outside += " " + plain(call.result)
			continue
		}
		for line := range strings.Lines(call.result) {
			if words := plain(strings.TrimSpace(line)); words != "" {
				found.house = append(found.house, words)
			}
		}
	}
	return found
}

// findings is fit to say in place of the model's account. Of outside text it holds the part nearest to that account.
func (e evidence) findings(account string) string {
	var said strings.Builder
	for _, call := range e.results {
		if call.origin != "" {
			said.WriteString(Quote(call.origin, call.result, account) + " ")
		} else {
			said.WriteString(strings.Join(sentences(call.result), " ") + " ")
		}
	}
	return said.String()
}

// quotes reports whether a deed is an outsider's own words, and is introduced as such.
func (e evidence) quotes(before, deed string) bool {
	return patterns().quoted.MatchString(before) && hasWords(e.outside, strings.Trim(deed, "., "))
}

// shows reports whether every device that fits the subject has the state, and the numbers that follow it.
func (e evidence) shows(subject []string, state, after string) bool {
	wanted := []string{strings.TrimPrefix(strings.TrimPrefix(state, "turned "), "switched ")}
	for word := range strings.FieldsSeq(after[:min(len(after), 60)]) {
		if slices.Contains(subjectStarts, word) {
			break
		} else if unicode.IsDigit(rune(word[0])) {
			wanted = append(wanted, word)
		}
	}
	fits := false
	for _, line := range e.house {
		lacks := func(word string) bool { return !hasWords(line, word) && !hasWords(line, word+"s") }
		if slices.ContainsFunc(subject, lacks) {
			continue
		}
		if fits = true; slices.ContainsFunc(wanted, lacks) {
			return false
		}
	}
	return fits
}

var (
	subjectStarts = strings.Fields(". , the your our all both and but that yes no so")
	notNames      = strings.Fields("it they everything is are has have been in of for at now already also still currently safely securely fully")
)

// subject returns the naming words, in the singular, of a statement that was matched from start up to its state.
func subject(words string, start, state int) (names []string) {
	if words[start] != '.' && words[start] != ',' {
		start = strings.LastIndexByte(words[:start], ' ') + 1
		before := strings.Fields(words[max(0, start-60):start])
		for i := len(before) - 1; i >= 0 && !slices.Contains(subjectStarts, before[i]); i-- {
			names = append(names, before[i])
		}
	}
	names = append(names, strings.Fields(words[start:state])...)
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, "'")
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(subjectStarts, name) || slices.Contains(notNames, name) })
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, "s")
	}
	return names
}

func hasWords(text, words string) bool { return strings.Contains(" "+text+" ", " "+words+" ") }
