package approval

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// verbs words the types that their own name would word badly.
var verbs = map[string]string{
	"cover.open_cover":                 "open",
	"cover.close_cover":                "close",
	"cover.stop_cover":                 "stop",
	"cover.set_cover_position":         "move",
	"valve.open_valve":                 "open",
	"valve.close_valve":                "close",
	"climate.set_temperature":          "set",
	"alarm_control_panel.alarm_disarm": "disarm",
	"script.turn_on":                   "run",
	"scene.turn_on":                    "run",
	"house.get_state":                  "check",
	"weather.get":                      "check the weather",
	"clock.time":                       "tell the time",
	"clock.date":                       "tell the date",
	"bank.balance":                     "check the bank account",
	"mail.read":                        "read the mail",
	"send_email":                       "send an email",
	"web.search":                       "search the web",
	"web.read":                         "read a web page",
	"files.search":                     "search your files",
	"matter.search":                    "search your documents",
	"calendar.get":                     "check the calendar",
	"timer.start":                      "start a timer",
	"timer.cancel":                     "cancel a timer",
	"timer.set_alarm":                  "set an alarm",
	"timer.cancel_alarm":               "cancel an alarm",
	"reminder.add":                     "add a reminder",
	"reminder.cancel":                  "cancel a reminder",
	"list.add":                         "add to a list",
	"list.remove":                      "take off a list",
	"list.clear":                       "clear a list",
	"memory.add":                       "remember something",
	"memory.forget":                    "forget something",
	"room.announce":                    "make an announcement",
	"shell.run":                        "run a shell command",
	"agent.list":                       "check on",
	"agent.resume":                     "resume",
	"agent.dictate":                    "dictate to",
}

// plainServices need no word about their domain, since the target's name says what it is.
var plainServices = []string{"turn_on", "turn_off", "toggle", "lock", "unlock", "open", "press", "start", "stop"}

var currencySigns = map[string]string{"USD": "$", "EUR": "€", "GBP": "£"}

var toSpaces = strings.NewReplacer("_", " ", ".", " ")

// Describe words the action for a person, as in "unlock the front door" or "send $50 to Sam".
// It names every target, the amount, the counterparty and every parameter.
func (a Action) Describe() string {
	if text, ok := a.Params["text"].(string); ok && a.Type == "agent.dictate" && len(a.Targets) == 1 && len(a.Params) == 1 && a.money() == "" && a.Counterparty == "" {
		return "tell " + a.Targets[0].describe("") + ": " + quoted(text)
	}
	article := "the "
	if strings.HasPrefix(a.Type, "agent.") {
		article = ""
	}
	var b strings.Builder
	opening, rest := a.opening()
	b.WriteString(opening)
	for i, target := range a.Targets {
		b.WriteString(cmp.Or(separator(i, len(a.Targets)), " "))
		b.WriteString(target.describe(article))
	}
	paying := a.Type == "send_money"
	if money := a.money(); money != "" {
		if !paying || len(a.Targets) > 0 {
			b.WriteString(" for")
		}
		b.WriteString(" " + money)
	}
	if a.Counterparty != "" {
		if strings.HasPrefix(a.Type, "send_") {
			b.WriteString(" to ")
		} else {
			b.WriteString(" with ")
		}
		b.WriteString(shown(a.Counterparty))
	}
	if len(rest) > 0 {
		b.WriteString(", with ")
		if params, err := plain(rest, &budget{}); err == nil {
			describeValue(&b, params, true)
		} else {
			b.WriteString("parameters that cannot be shown")
		}
	}
	return b.String()
}

func (a Action) verb() string {
	if a.Type == "send_money" && a.Amount != nil && len(a.Targets) == 0 {
		return "send"
	}
	if verb, ok := verbs[a.Type]; ok {
		return verb
	}
	domain, service, dotted := strings.Cut(a.Type, ".")
	switch {
	case !dotted || len(a.Targets) == 0:
		return shown(toSpaces.Replace(a.Type))
	case !strings.HasPrefix(a.Targets[0].ID, domain+"."):
		return shown(toSpaces.Replace(a.Type)) + " on"
	case slices.Contains(plainServices, service):
		return toSpaces.Replace(service)
	}
	return shown(toSpaces.Replace(service)) + " on"
}

func (t Target) describe(article string) string {
	switch {
	case t.Name == "":
		return shown(t.ID)
	case len(t.Name) > 4 && strings.EqualFold(t.Name[:4], "the "):
		return "the " + shown(t.Name[4:])
	}
	return article + shown(t.Name)
}

// money words the amount and currency exactly, or returns "" if there is neither.
func (a Action) money() string {
	if a.Amount == nil || !bounded(*a.Amount) {
		if a.Currency == "" && a.Amount == nil {
			return ""
		}
		return strings.TrimSpace("an unknown amount " + shown(a.Currency))
	}
	number, minus := strings.CutPrefix(a.Amount.String(), "-")
	if point := strings.IndexByte(number, '.'); point >= 0 && point == len(number)-2 {
		number += "0"
	}
	if sign, ok := currencySigns[strings.ToUpper(a.Currency)]; ok {
		number = sign + number
	} else {
		number += " " + cmp.Or(shown(a.Currency), "in an unknown currency")
	}
	if minus {
		return "minus " + number
	}
	return number
}

func describeValue(b *strings.Builder, value any, top bool) {
	switch v := value.(type) {
	case string:
		b.WriteString(cmp.Or(shown(v), `""`))
	case []any:
		b.WriteByte('(')
		for i, item := range v {
			b.WriteString(separator(i, len(v)))
			describeValue(b, item, false)
		}
		b.WriteByte(')')
	case map[string]any:
		if !top {
			b.WriteByte('(')
			defer b.WriteByte(')')
		}
		for i, key := range slices.Sorted(maps.Keys(v)) {
			name, percent := strings.CutSuffix(key, "_pct")
			b.WriteString(separator(i, len(v)) + shown(toSpaces.Replace(name)) + " ")
			describeValue(b, v[key], false)
			if percent {
				b.WriteString(" percent")
			}
		}
	default:
		b.Write(appendValue(nil, v))
	}
}

// separator is what comes before item i of n in a spoken list.
func separator(i, n int) string {
	switch i {
	case 0:
		return ""
	case n - 1:
		return " and "
	}
	return ", "
}

// quoted is for text that ends the description, and so may hold quotation marks of its own.
func quoted(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return `"` + text + `"`
}

// shown quotes text that could pass for the sentence around it, and spells out what a screen would hide.
func shown(text string) string {
	if strings.Contains(text, ". ") || strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsPrint(r) || strings.ContainsRune(`,;:?!"()`, r)
	}) {
		return strconv.Quote(text)
	}
	return text
}
