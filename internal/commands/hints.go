package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/errands"
	"github.com/sotto/sotto/internal/house"
)

// Complete tells whether a text is a whole command with its target named, so that the ear need not
// wait for more. "Turn off the lights" is not, since "in the kitchen" may follow; nor is a transfer.
func (p *Parser) Complete(text string) bool {
	u := p.Understand(text, Context{})
	if u.Actions == nil {
		return false
	}
	last := u.memory.clauses[len(u.memory.clauses)-1]
	if promisesMore(p.tag(split(text))) {
		return false
	} else if u.memory.errand != nil {
		return errandEnds(u.Actions[len(u.Actions)-1], text)
	} else if last.ready != nil {
		return last.ready.Type != sendMoney
	}
	awaitsLevel := last.heading() != "" && !last.hasAmount
	return !awaitsLevel && p.settlesTarget(last, u.Actions[len(u.Actions)-1])
}

// settlesTarget reports whether a clause has said which devices its action is for.
func (p *Parser) settlesTarget(c clause, action approval.Action) bool {
	switch {
	case c.named != nil, c.scope == "everywhere", slices.Contains(c.hints, "tv"):
		return true
	case c.places != nil:
		return c.namesDevice() || action.Params["color_name"] != nil // which only a light takes
	}
	return (c.namesDevice() || slices.Contains(playback, action.Type)) && p.hasNoRival(action.Targets)
}

// playback commands name their kind of device by their verb, and people expect them to work at once.
var playback = []string{"media_player.media_pause", "media_player.media_play", "media_player.media_next_track", "media_player.media_previous_track"}

// hasNoRival reports one device that is the only one of its kind, so that no room named next could change the target.
func (p *Parser) hasNoRival(targets []approval.Target) bool {
	if len(targets) != 1 {
		return false
	}
	only, _ := p.house.Entity(targets[0].ID)
	return only.Domain() != "light" && !slices.ContainsFunc(p.house.Entities(), func(e house.Entity) bool {
		return e.ID != only.ID && e.Domain() == only.Domain() && (e.Domain() != "cover" || e.DeviceClass == only.DeviceClass)
	})
}

// errandEnds tells whether an errand has all that it can take. Words of the speaker's choosing may always go on.
func errandEnds(last approval.Action, text string) bool {
	switch house.Domain(last.Type) {
	case "timer":
		return last.Type != "timer.set_alarm" // "for seven ... on weekdays"
	case "list", "todo":
		words := stems(text)
		return words[len(words)-1] == "list"
	}
	return false
}

func promisesMore(terms []term) bool { return terms[len(terms)-1].is(joiner, request, wish) }

// Each % stands for a device's name.
var sentencesByDomain = map[string][]string{
	"light":               {"turn on the %", "turn off the %", "dim the %"},
	"switch":              {"turn on the %", "turn off the %"},
	"fan":                 {"turn on the %", "turn off the %"},
	"cover":               {"open the %", "close the %", "is the % open"},
	"valve":               {"open the %", "close the %"},
	"lock":                {"lock the %", "unlock the %", "is the % locked"},
	"alarm_control_panel": {"arm the %", "disarm the %"},
	"climate":             {"what's the temperature of the %", "turn up the %", "turn down the %"},
	"media_player":        {"turn on the %", "turn off the %", "pause the %", "skip on %", "pause", "resume", "volume up", "volume down"},
	"vacuum":              {"start the %", "dock the %"},
	"scene":               {"activate %"},
	"script":              {"run %"},
	"sensor":              {"what is the %"},
	"weather":             {"what's the weather"},
}

// Phrases lists the house's names and commonest sentences, to steer recognition.
func (p *Parser) Phrases() []string {
	phrases := slices.Concat([]string{"what time is it", "what's the date"}, p.ownPhrases(), errands.Phrases())
	for _, e := range p.house.Entities() {
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			name = house.Entity{Name: name}.Spoken()
			phrases = append(phrases, name)
			for _, pattern := range sentencesByDomain[e.Domain()] {
				phrases = append(phrases, strings.ReplaceAll(pattern, "%", name))
			}
		}
	}
	for _, area := range p.house.Areas() {
		name := strings.ToLower(area.Name)
		phrases = append(phrases, name)
		if p.index.byKind[shelf{"light", area.Name}] != nil {
			phrases = append(phrases, name+" lights", "turn on the lights in the "+name, "turn off the lights in the "+name)
		}
	}
	if p.options.Bank {
		phrases = append(phrases, "what's my balance")
	}
	if p.options.Mail {
		phrases = append(phrases, "read my mail")
	}
	slices.Sort(phrases)
	return slices.Compact(phrases)
}

// HasRoom tells whether the house has an area or floor of that name.
func (p *Parser) HasRoom(name string) bool { return p.index.places[key(name)].role == place }
