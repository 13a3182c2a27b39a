// Package report words the states that a house tool reads back, result first.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

const mostNamed = 3

// Change reports the entities as they were read back after an action.
func Change(a approval.Action, after []house.Entity) tools.Result {
	if domain := house.Domain(a.Type); house.RunsMembers(domain) {
		i := slices.IndexFunc(after, func(e house.Entity) bool { return e.Domain() == domain })
		return tools.Result{Say: prose.Capital(after[i].Spoken()) + map[string]string{"scene": " is set.", "script": " has started."}[domain]}
	}
	result := tools.Result{Say: sentences(after, func(e house.Entity) string { return afterChange(a, e) }), Origin: origin(after)}
	if a.Type == "media_player.play_media" {
		result.Origin = deviceText // the title is the player's
	}
	return result
}

// Answer reports the entities that a question was about.
func Answer(a approval.Action, entities []house.Entity) tools.Result {
	result := tools.Result{Lookup: true, Say: answer(a, entities), Origin: origin(entities)}
	lines := make([]string, len(entities))
	for i, e := range entities {
		lines[i] = fmt.Sprintf("%s: %s", e.Spoken(), inFull(e))
		if e.Domain() == "person" || e.Domain() == "device_tracker" || e.Domain() == "calendar" {
			result.Sources = []privacy.Source{privacy.Calendar} // whereabouts are as personal as appointments
		}
	}
	if result.Content = strings.Join(lines, "\n"); a.Type == "weather.get" {
		result.Content = result.Say
	}
	return result
}

func answer(a approval.Action, entities []house.Entity) string {
	if a.Type == "weather.get" {
		return weather(entities[0], a.Params["day"] != nil)
	}
	if attribute, ok := a.Params["attribute"].(string); ok {
		if len(entities) == 1 && attribute == "temperature" && entities[0].Attributes["current_temperature"] != nil {
			return fmt.Sprintf("It's %v degrees.", entities[0].Attributes["current_temperature"])
		}
		return sentences(entities, func(e house.Entity) string { return reading(e, attribute) })
	}
	wanted, asked := a.Params["state"].(string)
	if !asked {
		return sentences(entities, inFull)
	}
	matching := slices.DeleteFunc(slices.Clone(entities), func(e house.Entity) bool { return !isIn(e, wanted) })
	switch {
	case len(matching) == len(entities):
		return "Yes. " + sentences(entities, State)
	case len(matching) == 0:
		return "No. " + sentences(entities, State)
	}
	return fmt.Sprintf("%d of %d. %s", len(matching), len(entities), sentences(matching, State))
}

// sentences says what each entity is, putting those that are alike in one sentence.
func sentences(entities []house.Entity, describe func(house.Entity) string) string {
	return grouped(entities, describe, true)
}

// Some says what each entity is, where these are only some of an action's targets.
func Some(entities []house.Entity, describe func(house.Entity) string) string {
	return grouped(entities, describe, false)
}

func grouped(entities []house.Entity, describe func(house.Entity) string, all bool) string {
	var order []string
	alike := map[string][]house.Entity{}
	for _, e := range entities {
		is := describe(e)
		if alike[is] == nil {
			order = append(order, is)
		}
		alike[is] = append(alike[is], e)
	}
	for i, is := range order {
		who, verb := subject(alike[is], all && len(order) == 1), "is"
		if name := alike[is][0].Name; len(alike[is]) > 1 || strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss") && alike[is][0].Domain() != "person" {
			verb = "are"
		}
		order[i] = prose.Capital(who) + " " + verb + " " + is + "."
	}
	return strings.Join(order, " ")
}

func subject(entities []house.Entity, all bool) string {
	if len(entities) > mostNamed {
		noun := house.Noun(entities[0].Domain())
		if slices.ContainsFunc(entities, func(e house.Entity) bool { return e.Domain() != entities[0].Domain() }) {
			noun = "device"
		}
		counted := fmt.Sprintf("%d %ss", len(entities), strings.Replace(noun, "switch", "switche", 1))
		if all {
			return "all " + counted
		}
		return counted
	}
	names := make([]string, len(entities))
	for i, e := range entities {
		if names[i] = "the " + strings.TrimPrefix(e.Spoken(), "the "); e.Domain() == "person" {
			names[i] = e.Name
		}
	}
	return prose.List(names, "and")
}
