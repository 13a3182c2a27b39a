package errands

var lookupRules = []rule{
	{"calendar.get", `
		<ask> (<whatis>|what else is|what <have>|what <events> (are|<have>)) <planned> (on|in) <calendar> [[for] {calendar_day}]
		(<tell>|<whatis>|hows|how is|what are) (<calendar>|[all] (my|our|the) <events>) [like|looking] [[for] {calendar_day}]
		(<tell>|<whatis>|what are|<whatis> on) {calendar_day} (calendar|schedule|agenda|<events>)
		(what|how) does (<calendar>|my day|my week +week) look [like] [[for] {calendar_day}]
		<ask> (what|which|how many) <events> [are|are there|<have>] (<planned>|(on|in) <calendar>) [[for] {calendar_day}]
		<ask> what (<have> <planned>|(am i|are we) doing|is (planned|scheduled)) [for] {calendar_day}
		whats (planned|scheduled) [for] {calendar_day}
		<have> (any <events>|a meeting|an appointment) <planned> [(on|in) <calendar>] [[for] {calendar_day}]
		[<have>] anything <planned> (on|in) <calendar> [[for] {calendar_day}]
		(do (i|we) have|have (i|we) got) anything <planned> [for] {calendar_day}
		(am i|are we) (free|busy) {calendar_day}
		(<whatis>|when is|whens) my next (meeting|appointment|event) +week`, func(e *errand) bool {
		if e.flags["week"] && !e.has("day") {
			e.params["day"] = "week"
		}
		return true
	}},
	{"matter.search", `
		<ask> what (do|does) <documents> say (about|on|regarding) {query}
		<ask> what <documents> (say|says) (about|on) {query}
		(search [in|through]|look (in|through)|check) <documents> (for|about) {query}
		(search for|look for|look up|find) {query} in <documents>
		look {query} up in <documents>
		(is there anything|<whatis>) in <documents> (about|on) {query}
		(do|does) <documents> (mention|say anything about) {query}
		(according to <documents>|ask <documents> [about]) {query}`, nil},
}
