package errands

import "strings"

var timerRules = []rule{
	{"timer.cancel", `
		(<cancel>|stop|end|kill|abort|dismiss|(turn|switch|shut) off) <timer>
		(cancel|<delete>) (it|that) +it
		(turn|switch|shut) <timer> off`, whichTimer},
	{"timer.pause", `
		(pause|hold|freeze|suspend) <thattimer>
		put <timer> on (hold|pause)`, whichTimer},
	{"timer.resume", `
		(resume|continue|unpause|un pause|unfreeze|carry on with) <thattimer>`, whichTimer},
	{"timer.change", `
		(add|put) [another|an extra] {duration} [more] (to|on|onto|on to) <thattimer>
		(increase|extend|lengthen) <thattimer> (by|for|with) [another] {duration}
		give <thattimer> [another|an extra] {duration} [more]
		add [another|an extra] {duration} [more] +it
		make <thattimer> {duration} (longer|shorter +less)
		(remove|take|subtract|knock|cut|deduct|take away|take off) {duration} [away] (from|off|off of) <thattimer> +less
		(decrease|reduce|shorten|cut|lower) <thattimer> by {duration} +less`, func(e *errand) bool {
		if e.flags["less"] {
			e.params["duration"] = -e.params["duration"].(int)
		}
		return whichTimer(e)
	}},
	{"timer.get", `
		<ask> (how long|how much (time|longer|more time)|how many (minutes|seconds)|how much|<whatis> [the] [time]|[the] time) [is|are|is there|<have>] [still] [<left>] [is] (on|for|in|of) <timer>
		<ask> (how long|how much (time|longer)) (does|has|do) <timer> [have|got|have got] [<left>]
		<ask> (how long|how much (time|longer)) (until|till|before) <timer> (is (done|up|finished)|goes off|ends|rings|finishes)
		<ask> (how long|how much time) (is|is there) <left>
		how much longer +it
		<ask> (how long|how much time) [is|is there|<have>] <left> (on|for) the {name}
		when (does|will|is) <timer> (go off|end|ring|finish|[be] (done|up|finished))
		[<whatis>|<tell>|get] [the] (status|state|remaining time) (of|on|for) <timer>
		[<whatis>|<tell>|get] <timer> status
		<tell> <timer>
		(hows|how is|how are) <timer> [doing|going]
		(is|are) <timer> [still] (running|going|on|done|up|finished|paused) [yet]
		<ask> (what|which|how many) timers [are|<have>] [running|set|going|on|active|left]
		what are <timer>
		[<have>] (any|a) (timer|timers) [still] (running|set|going|on)
		<have> (any|a) (timer|timers)`, func(e *errand) bool {
		delete(e.flags, "plural") // a question covers every timer that fits
		return whichTimer(e)
	}},
	// Last, since "continue timer for five minutes" is no new timer called "continue".
	{"timer.start", `
		[<set> <newtimer>|a|new] {duration} [long] [{name}] (timer|countdown) [<timername>|on|going]
		(<set> <newtimer>|[a|new] +verbless) [{name}] (timer|countdown) [on|going] [<timername>] [for|of|to|at] [about] {duration} [from now] [<timername>]
		<set> {duration} on (a|the) timer
		(count down|countdown|time me|time) [for|from] {duration}
		time (the|my) {name} for {duration}
		<set> <newtimer> [{name}] (timer|countdown) [on|going] [<timername>]
		new timer`, func(e *errand) bool {
		return !e.flags["verbless"] || e.flags["named_after"] || !strings.Contains(e.text("name"), " ") // "Sam cancelled timer for..."
	}},
}

// whichTimer settles what "the timers" and "it" stand for.
func whichTimer(e *errand) bool {
	e.flags["all"] = e.flags["all"] || e.flags["plural"]
	if !e.flags["it"] {
		return true
	}
	if !e.follows("timer.start", "timer.get", "timer.change", "timer.pause", "timer.resume") {
		return false
	}
	for _, param := range []string{"name", "started_as", "area"} {
		if e.previous.has(param) {
			e.params[param] = e.previous.params[param]
		}
	}
	if e.follows("timer.start") && !e.has("name") {
		e.params["started_as"] = e.previous.params["duration"]
	}
	return true
}
