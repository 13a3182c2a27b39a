package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/prose"
)

// A lookup is a question about something other than a device. It is recognised by one of its
// keywords among words that all belong to such a question, so "the time in Lagos" is not one.
type lookup struct {
	action           string
	keywords, others map[string]bool
}

var (
	askingWords = prose.Set(`what how which is are it the my our me us tell give show check get read know do does did you i we have has got
		there any a of for in on at to right now current currently exact exactly please like can could`)
	lookups = []lookup{
		{"clock.time", prose.Set("time"), prose.Set("day local here clock")},
		{"clock.date", prose.Set("date day month year"), prose.Set("today week")},
		{"weather.get", prose.Set("weather forecast raining rain snowing snow sunny cloudy windy umbrella"), weatherWords},
		{"weather.get", prose.Set("outside outdoor out"), weatherWords},
		{"bank.balance", prose.Set("balance"), prose.Set("bank account checking saving")},
		{"bank.balance", prose.Set("money much"), prose.Set("bank account checking saving money much left")},
		{"mail.read", prose.Set("mail email inbox mailbox"), prose.Set("new latest unread recent last e out all aloud today open received")},
	}
	weatherWords = prose.Set(`today tomorrow tonight outside outdoor out here local report going be will need an look looking
		condition temperature temp humidity humid hot cold warm`)
)

// lookUp recognises a question about the clock, the weather, the bank or the mail.
func (p *Parser) lookUp(s segment) (clause, bool) {
	var said []string
	for _, t := range s.body() {
		if t.role != courtesy {
			said = append(said, stems(t.text)...)
		}
	}
	if len(said) == 0 || s.isRemark() || s.body()[0].role == subject {
		return clause{}, false
	}
	for _, l := range lookups {
		fits := slices.ContainsFunc(said, func(w string) bool { return l.keywords[w] }) &&
			!slices.ContainsFunc(said, func(w string) bool { return !l.keywords[w] && !l.others[w] && !askingWords[w] })
		if !fits || !l.isAsked(said, s.isQuestion()) {
			continue
		}
		switch {
		case l.action == "weather.get":
			return p.weather(said)
		case l.action == "bank.balance" && !p.options.Bank, l.action == "mail.read" && !p.options.Mail:
			return clause{}, false
		}
		return clause{ready: &approval.Action{Type: l.action}}, true
	}
	return clause{}, false
}

// isAsked rules out sentences that use a keyword in its everyday sense: "get out", "how much is it", "how is my day".
func (l lookup) isAsked(said []string, question bool) bool {
	has := func(list string) bool {
		return slices.ContainsFunc(strings.Fields(list), func(w string) bool { return slices.Contains(said, w) })
	}
	switch {
	case l.keywords["out"]:
		return has("temperature temp humidity") || question && has("humid hot cold warm like")
	case l.keywords["much"]:
		return has("much") && has("money account bank") && has("i my our we")
	case l.keywords["time"], l.keywords["date"]:
		return !has("how my our i any a for to on there") && (question || len(said) <= 3 && has("time date") || has("have got"))
	}
	return true
}

func (p *Parser) weather(said []string) (clause, bool) {
	stations := p.index.byKind[shelf{"weather", wholeHouse}]
	if len(stations) == 0 {
		return clause{}, false
	}
	var params map[string]any
	for _, w := range said {
		if w == "tomorrow" || w == "tonight" {
			params = map[string]any{"day": w}
		}
	}
	action, err := p.house.Action("weather.get", []string{stations[0].ID}, params)
	return clause{ready: &action}, err == nil
}

var titleKinds = map[string]string{
	"song": "track", "track": "track", "album": "album", "artist": "artist", "playlist": "playlist", "podcast": "podcast",
	"movie": "movie", "film": "movie", "show": "tvshow", "series": "tvshow", "episode": "episode", "station": "channel",
}

// readPlay recognises "play the album Blue" and "play Blue in the kitchen". With neither a kind of
// title nor a player, it could be a game, and is left to the conversation.
func readPlay(s segment) (clause, bool) {
	s = filter(s.body(), func(t term) bool { return t.value != "please" })
	if s.at(0).text != "play" || s.has(blocker) {
		return clause{}, false
	}
	c := clause{change: change{verb: "play"}, target: target{kind: "media_player", content: true}}
	s = s[1:]
	if n := len(s); n > 2 && (s[n-1].is(place, name) || s[n-1].role == kind && s[n-1].value == c.kind && s[n-1].about == "") {
		lead := n - 2
		if s[lead].role == article {
			lead--
		}
		if where := s[n-1]; s[lead].text == "in" || s[lead].text == "on" {
			s, c.named, c.titleKind = s[:lead], where.devices, "music"
			switch where.role {
			case place:
				c.places = []term{where}
			case kind:
				c.hints = []string{where.text}
			}
		}
	}
	for i, t := range s {
		if kind := titleKinds[t.text]; kind != "" && i == len(s)-1 {
			s, c.titleKind = s[:i], kind
		} else if kind != "" && !s[:i].has(unknown) {
			s, c.titleKind = s[i+1:], kind
			break
		}
	}
	c.title = s.text()
	return c, c.titleKind != "" && s.has(unknown, place, colour) && !s.has(number)
}

func (s segment) text() string {
	texts := make([]string, len(s))
	for i, t := range s {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}
