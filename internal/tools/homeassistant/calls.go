package homeassistant

import (
	"context"
	"maps"
	"math"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// Bits of a media player's supported_features.
const (
	setsVolume    = 1 << 2
	searchesMedia = 1 << 22
)

const fullBrightness = 255

// A serviceCall is in Home Assistant's own terms.
type serviceCall struct {
	domain, service string
	data            fields
}

// A hindrance finishes "the device is ...", and means that nothing was sent to it.
type hindrance string

func (h hindrance) Error() string { return string(h) }

// translate turns Sotto's own parameters into those that Home Assistant takes for this entity.
func (m *mirror) translate(ctx context.Context, a approval.Action, e house.Entity) (serviceCall, error) {
	domain, service, _ := strings.Cut(a.Type, ".")
	c := serviceCall{domain, service, maps.Collect(maps.All(a.Params))}
	if e.State == unavailable {
		return c, hindrance(unavailable)
	}
	switch a.Type {
	case "light.turn_on":
		keepLit(c, e)
	case "climate.set_temperature":
		return c, stepTemperature(c, e)
	case "media_player.volume_up", "media_player.volume_down":
		return stepVolume(c, e), nil
	case "media_player.play_media":
		return c, m.findMedia(ctx, c, e)
	case "vacuum.clean_area":
		name, _ := c.data["cleaning_area_id"].(string)
		id, ok := m.areaID(name)
		if c.data["cleaning_area_id"] = []string{id}; !ok {
			return c, hindrance("not going, because Home Assistant has no such area")
		}
	}
	return c, nil
}

// keepLit stops dimming short of putting the light out.
func keepLit(c serviceCall, e house.Entity) {
	step, stepped := house.Number(c.data["brightness_step_pct"])
	if now, lit := house.Number(e.Attributes["brightness"]); stepped && lit && now/fullBrightness*100+step < 1 {
		delete(c.data, "brightness_step_pct")
		c.data["brightness_pct"] = 1
	}
}

// stepTemperature moves the set point, or both ends of a range.
func stepTemperature(c serviceCall, e house.Entity) error {
	step, stepped := house.Number(c.data["temperature_step"])
	delete(c.data, "temperature_step")
	if !stepped {
		return nil
	}
	for _, names := range [][]string{{"temperature"}, {"target_temp_low", "target_temp_high"}} {
		for _, name := range names {
			if now, ok := house.Number(e.Attributes[name]); ok {
				c.data[name] = now + step
			}
		}
		if len(c.data) > 0 {
			return nil
		}
	}
	return hindrance("not set to a temperature, so tell me which one you want")
}

// stepVolume leaves the size of the step to a player that cannot be set to a level.
func stepVolume(c serviceCall, e house.Entity) serviceCall {
	step, stepped := house.Number(c.data["volume_step_pct"])
	now, known := house.Number(e.Attributes["volume_level"])
	if !stepped || !known || !supports(e, setsVolume) {
		return serviceCall{c.domain, c.service, nil}
	}
	if c.service == "volume_down" {
		step = -step
	}
	return serviceCall{c.domain, "volume_set", fields{"volume_level": min(max(math.Round(now*100+step)/100, 0), 1)}}
}

// findMedia has the player search for the phrase. The phrase itself is never played, since it could be any address.
func (m *mirror) findMedia(ctx context.Context, c serviceCall, e house.Entity) error {
	if !supports(e, searchesMedia) {
		return hindrance("not able to search for something to play")
	}
	var found struct {
		Result []struct {
			ID      string `json:"media_content_id"`
			Type    string `json:"media_content_type"`
			CanPlay bool   `json:"can_play"`
		}
	}
	if m.call(ctx, serviceCall{c.domain, "search_media", fields{"search_query": c.data["media_content_id"]}}, e.ID, &found) != nil {
		return hindrance("not answering a search")
	}
	for _, item := range found.Result {
		if item.CanPlay {
			c.data["media_content_id"], c.data["media_content_type"] = item.ID, item.Type
			return nil
		}
	}
	return hindrance("not finding anything by that name")
}

func supports(e house.Entity, feature int) bool {
	features, _ := house.Number(e.Attributes["supported_features"])
	return int(features)&feature != 0
}
