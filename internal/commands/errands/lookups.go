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
		<ask> (<whatis>|when is|whens|what time is) my next event +week
		<ask> (<whatis>|when is|whens|what time is) (my|our) <event> +week [[for] {calendar_day}]
		<ask> (when is|whens|what time is) the [next] [{topic}] appointment +week [{calendar_day}]
		<ask> [if|whether] <have> (a|an|any) (<event>|[{topic}] <events>) <planned> [(on|in) <calendar>] [for] {calendar_day}
		<ask> (if|whether) (<have> (any <events>|anything) <planned>|(i am|im) (free|busy)) [for] {calendar_day}
		[is|is there] anything [interesting|important|special] (planned|scheduled|happening) [for me] [for] {calendar_day}
		(any|my|upcoming) <events> [[for] {calendar_day}]
		(<tell>|<whatis>|what are) [a list of] [all] [my|the] <events> [[that] i have] <planned> [(on|in|from) <calendar>] [[for] {calendar_day}]
		<ask> (what|which) (day|days) [{calendar_day}] <have> (<events>|something) <planned> +week
		(open|look at|what about) <calendar> [[for] {calendar_day}]
		<query> {padding} [{calendar_day}] (my calendar|the calendar|our calendar|my (schedule|agenda|diary)|appointments|meetings|my <events>) {padding} [{calendar_day}]
		<query> {padding} (<events>|event|meeting|appointment) {padding} (<calendar> {padding} [{calendar_day}]|(i|we) {padding} {calendar_day})
		(what|whats) [do|have] (i|we) (have|got|have got|have to do) <planned> [for] {calendar_day}
		how (busy|full) (am i|is <calendar>) {calendar_day}`, func(e *errand) bool {
		delete(e.params, "topic") // the whole day or week is read out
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
