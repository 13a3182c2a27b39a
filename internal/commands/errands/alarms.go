package errands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

var alarmRules = []rule{
	{"timer.set_alarm", `
		[{when}] (wake (me|us) [up]|get (me|us) up|[i need to|i have to] be woken [up]|(alert|ring) me) +waking [{when}]
		[{when}] <set> <newalarm> [{when}] [<waking>|{name}] <clock> [on] [for me] [<called> {name}] [[for|to|to (go off|ring|wake me [up])] {when} [for {when}]] [<timername>|to wake (me|us) [up] +waking]
		(turn on|switch on|enable) (my|an) [{when}] <clock> [[for] {when}]
		(turn|switch|put) (my|an) [{when}] [<waking>] <clock> on [[for] {when}]
		<want> <newalarm> <clock> [to be] set [for] {when}
		(i need|i want|<idlike>|i have) to (wake|get|be) up +waking {when} (<set> <newalarm> <clock>|wake me [up])
		(make sure|see that) (i am|im|i) (up|awake|wake up|get up) +waking {when}
		[{when}] <set> <newalarm> <clock> {padding} {when} [{padding} {when}] [<timername>]
		[new +waking] <clock> [for] {when} [<timername>]
		<set> <newtimer> timer (for|until) {when} +timer`, setsAlarmClock},
	{"timer.cancel_alarm", `
		(cancel|forget [about]) <alarm>
		<delete> <alarm> +mine
		<want> <alarm> [to be] [permanently] (removed|deleted|cancelled|canceled) +mine
		i (dont|do not|no longer) need <alarm> [anymore|any more] (cancel|<delete>) (it|them) +mine
		(turn off|switch off|shut off|take off|disable|deactivate|stop|kill|unset) <alarm> +switch
		(turn|switch) <alarm> off +switch
		(cancel|<delete>) [<all>] [the|my +mine] (alarm|alarms +plural) {padding} {when}
		(cancel|<delete>) (it|that) +it`, cancelsAlarmClock},
	{"timer.get_alarms", `
		<ask> (what|which|how many) alarms +waking [are|are there|<have>|ive|i] [currently] [set [up]|on|active|coming up|scheduled] [[for] {when}]
		<ask> (what time|what times|when) (is|are|does|do|will|did i set) <alarm> +waking [set [for|to]|for|[set to|going to] (go off|ring)|going off] [{when}]
		<ask> (whens|<whatis>|what are) <alarm> [set (for|to) +waking]
		<ask> (what time|what times|when) <alarm> +waking ((is|are) set [for|to]|(goes|go|will go) off) [{when}]
		<tell> <alarm> [[that] (i|i have|ive|are) [set]]
		(<tell>|<whatis>|what are) (my|the) [current] alarm (time|times|schedule|settings|situation) +waking [[for] {when}]
		(<tell>|what are) (my|the) next [two|three|few] alarms +waking [set] [to (go off|ring)]
		<tell> (what|which) alarms +waking (i|i have|ive|are) [been|got] [set] [[for] {when}]
		(<tell>|<whatis>|what are) (a|the) list of <alarm>
		<ask> (if|whether) (i have|there is|there are) (any alarms|an alarm) +waking [set] [[for] {when}]
		<ask> (if|whether) <alarm> (is|are) (set|on) [[for] {when}]
		<tell> any alarms +waking [set] [[for] {when}]
		[<have>] (any alarms|an alarm) +waking set [[for] {when}]
		<have> (any alarms|an alarm) +waking [[for] {when}]
		(is|are) <alarm> [still] (set|on) [[for] {when}]
		did (i|you) set <alarm>
		(what|which) alarms +waking (did you set|have (you|been) set) [for me] [[for] {when}]
		(what time|when) (are you waking|will you wake) me [up] +waking [{when}]
		<query> {padding} ([{when}] alarms +waking|(my +mine|the|any) [{when}] <clock>) {padding} [{when}] [{padding}]
		[my|any] alarms +waking`, func(e *errand) bool {
		return picksAlarms(e) && (e.noPanel || e.flags["waking"] || e.flags["mine"] || e.flags["plural"] || e.when.clock.said || e.when.day != "")
	}},
	{"timer.snooze", `
		[hit] snooze [it|that|[<the>] (alarm|timer|reminder)] [[for] [another] {duration}]`, nil},
}

var otherAlarms = prose.Set("burglar intruder security house home away night perimeter panic smoke fire car door window garage shed gas monoxide")

func namesOtherAlarm(e *errand) bool {
	return slices.ContainsFunc(strings.Fields(e.text("name")), func(text string) bool { return otherAlarms[text] })
}

// setsAlarmClock leaves "set the alarm" to the house, where it may be the burglar alarm.
func setsAlarmClock(e *errand) bool {
	w := e.when
	if e.flags["timer"] {
		return w.clock.exact // "a timer for ten" is not ten o'clock
	}
	return !namesOtherAlarm(e) && (e.flags["waking"] || w.clock.said || w.duration > 0 || w.part == "morning")
}

func cancelsAlarmClock(e *errand) bool {
	if e.flags["it"] {
		if !e.follows("timer.set_alarm") || !e.previous.when.clock.said {
			return false
		}
		e.when = e.previous.when
	}
	e.flags["all"] = e.flags["all"] || e.flags["plural"]
	clockNamed := e.flags["waking"] || e.when.clock.said || e.when.day != "" || e.when.part == "morning"
	// "Turn off my alarm" is also said to one that rings, and must not delete tomorrow's.
	return picksAlarms(e) && (clockNamed || !e.flags["switch"] && (e.noPanel || e.flags["mine"] || e.flags["plural"] || e.follows("timer.set_alarm", "timer.get_alarms")))
}

// picksAlarms reports whether the action can say which alarms were meant.
func picksAlarms(e *errand) bool {
	w := &e.when
	if e.flags["all"] && w.part != "" && !w.clock.said || w.repeat != 0 && !w.clock.said || w.duration > 0 {
		return false
	}
	w.repeat = 0
	e.flags["waking"] = e.flags["waking"] || w.part == "morning"
	return !namesOtherAlarm(e)
}
