package report

import (
	"slices"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/lazy"
)

const deviceText = "a device's text"

var (
	// Anything more than a number or a short keyword, such as a text sensor's sentence, could be a message.
	keyword = lazy.Regexp(`^[a-z]{0,12}([_-][a-z]{1,12})?$|^armed_custom_bypass$`)
	symbol  = lazy.Regexp(`^\S{0,8}$`)
)

// origin names the outside text, if any, among what is reported of these entities.
func origin(entities []house.Entity) string {
	if slices.ContainsFunc(entities, hasFreeText) {
		return deviceText
	}
	return ""
}

func hasFreeText(e house.Entity) bool {
	for _, value := range []any{
		e.State, e.Attributes["temperature"], e.Attributes["current_temperature"], e.Attributes["humidity"],
		e.Attributes["current_humidity"], e.Attributes["media_track"], e.Attributes["color_name"],
	} {
		text, isText := value.(string)
		if _, isNumber := house.Number(value); value != nil && !isNumber && (!isText || !IsKeyword(text)) {
			return true
		}
	}
	text, _ := e.Attributes["unit_of_measurement"].(string)
	return !symbol().MatchString(text)
}

// IsKeyword tells a state such as "heat_cool" from free text.
func IsKeyword(text string) bool { return keyword().MatchString(text) }
