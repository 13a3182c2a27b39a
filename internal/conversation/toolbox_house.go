package conversation

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// A larger house is listed in part; known commands reach all of it.
const (
	maxListedDevices = 120
	maxIDWords       = 7 // an id is made from a name, and a longer one could spell out an instruction
)

const (
	getState   = "house.get_state"
	getWeather = "weather.get"
	playMedia  = "media_player.play_media"
	lists      = "todo" // they may sync to a cloud, so Home Assistant's tool offers them
)

// These differ from the other services in what they change or send, so each has a tool of its own.
var ownTools = []string{getState, getWeather, playMedia}

func houseTools(snapshot func() *house.House) []Tool {
	box := []Tool{controlTool(snapshot), stateTool(snapshot)}
	entities := snapshot().Entities()
	first := func(service string) int {
		return slices.IndexFunc(entities, func(e house.Entity) bool { return e.Domain() == house.Domain(service) })
	}
	if i := first(getWeather); i >= 0 {
		box = append(box, weatherTool(snapshot, entities[i].ID))
	}
	if first(playMedia) >= 0 {
		box = append(box, mediaTool(snapshot))
	}
	return box
}

// controlTool lists devices by id alone: a name is anybody's text, and could hold an instruction.
func controlTool(snapshot func() *house.House) Tool {
	var ids, services []string
	domains := map[string]bool{}
	for _, e := range snapshot().Entities() {
		if domains[e.Domain()] = true; len(ids) < maxListedDevices && strings.Count(e.ID, "_") < maxIDWords {
			ids = append(ids, e.ID)
		}
	}
	properties := Schema{}
	for _, service := range house.Services() {
		if !domains[house.Domain(service)] || slices.Contains(ownTools, service) || house.Domain(service) == lists {
			continue
		}
		services = append(services, service)
		params, _ := house.Params(service)
		for _, p := range params {
			properties[p.Name] = Schema{"type": p.Kind}
			if p.Kind == house.Numeric {
				properties[p.Name] = Schema{"type": p.Kind, "minimum": p.Min, "maximum": p.Max}
			}
		}
	}
	type arguments struct {
		Service   string         `json:"service"`
		EntityIDs []string       `json:"entity_ids"`
		Params    map[string]any `json:"params"`
	}
	return Tool{
		Definition: Define("house", "Work devices. They are: "+strings.Join(ids, ", ")+".", Schema{
			"service": Schema{"enum": services}, "entity_ids": listSchema, "params": Schema{"type": "object", "properties": properties},
		}, "service", "entity_ids"),
		Local: true,
		Action: Decoding(func(a arguments) (approval.Action, error) {
			if !slices.Contains(services, a.Service) {
				return approval.Action{}, house.ErrUnknownService
			}
			return snapshot().Action(a.Service, a.EntityIDs, a.Params)
		}),
	}
}

func stateTool(snapshot func() *house.House) Tool {
	type arguments struct {
		EntityIDs []string `json:"entity_ids"`
	}
	return Tool{
		Definition: Define("get_state", "How devices stand now.", Schema{"entity_ids": listSchema}, "entity_ids"),
		Lookup:     true, Local: true, private: true,
		Action: Decoding(func(a arguments) (approval.Action, error) { return snapshot().Action(getState, a.EntityIDs, nil) }),
	}
}

func weatherTool(snapshot func() *house.House, station string) Tool {
	return Tool{
		Definition: Define("get_weather", "The weather at home now.", Schema{}), Lookup: true, Local: true,
		Action: Decoding(func(struct{}) (approval.Action, error) { return snapshot().Action(getWeather, []string{station}, nil) }),
	}
}

// mediaTool is not Local: a player looks the title up outside the house.
func mediaTool(snapshot func() *house.House) Tool {
	type arguments struct {
		EntityIDs []string `json:"entity_ids"`
		Title     string   `json:"title"`
		Kind      string   `json:"kind"`
	}
	return Tool{
		Definition: Define("play_media", "Play a title on a media_player.", Schema{
			"entity_ids": listSchema, "title": TextSchema, "kind": Schema{"type": "string", "description": "such as music, podcast or movie"},
		}, "entity_ids", "title", "kind"),
		Action: Decoding(func(a arguments) (approval.Action, error) {
			return snapshot().Action(playMedia, a.EntityIDs, map[string]any{"media_content_id": a.Title, "media_content_type": a.Kind})
		}),
	}
}
