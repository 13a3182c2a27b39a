package approval

import (
	"maps"
	"strings"
)

// sweeping words the types that take the parameter "all".
var sweeping = map[string]string{
	"timer.cancel":       "cancel all the timers",
	"timer.cancel_alarm": "cancel all the alarms",
	"reminder.cancel":    "cancel all your reminders",
	"memory.forget":      "forget everything",
}

// opening is the verb, with the parameters that say what is wiped worked into it. The rest are left to be named.
func (a Action) opening() (words string, rest map[string]any) {
	words, rest = a.verb(), maps.Clone(a.Params)
	if all, _ := rest["all"].(bool); all && sweeping[a.Type] != "" {
		words = sweeping[a.Type]
		delete(rest, "all")
	}
	if about, _ := rest["about"].(string); about != "" && a.Type == "memory.forget" {
		words += " about " + shown(about)
		delete(rest, "about")
	}
	if a.Type == "list.clear" {
		if name, _ := rest["list"].(string); name != "" {
			words = "clear the " + shown(strings.TrimSuffix(name, " list")) + " list"
			delete(rest, "list")
		} else if len(rest) == 0 {
			words = "clear the shopping list" // which is the list when none is named
		}
	}
	return words, rest
}
