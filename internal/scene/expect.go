package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/event"
)

// An expectation holds fields that one event must have.
type expectation map[string]any

// check refuses a misspelt kind or field, with which expect_no could never fail.
func (x expectation) check() error {
	for key, value := range maps.Clone(x) {
		delete(x, key)
		x[strings.ToLower(key)] = value
	}
	kinds := event.Kinds
	if name, named := x["event"]; named {
		kind := event.Kind(strings.ToLower(fmt.Sprint(name)))
		if !slices.Contains(kinds, kind) {
			return fmt.Errorf("there is no event %q: use one of %v", name, kinds)
		}
		kinds = []event.Kind{kind}
	}
	fields := map[string]any{}
	for _, kind := range kinds {
		maps.Copy(fields, event.Event{Kind: kind, Request: "any"}.Fields())
	}
	for key := range x {
		if _, known := fields[key]; !known {
			return fmt.Errorf("that event has no field %q: use %s", key, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
	}
	return x.normalise()
}

// normalise writes values as events do, however the scene wrote them.
func (x expectation) normalise() error {
	switch targets := x["targets"].(type) {
	case string:
		x["targets"] = []any{targets}
	case []any:
		slices.SortFunc(targets, func(a, b any) int { return strings.Compare(strings.ToLower(asJSON(a)), strings.ToLower(asJSON(b))) })
	}
	if value, named := x["on"]; named {
		switch strings.ToLower(fmt.Sprint(value)) {
		case "true", "yes", "on":
			x["on"] = true
		case "false", "no", "off":
			x["on"] = false
		default:
			return errors.New("on is true or false")
		}
	}
	return nil
}

func (x expectation) matches(e event.Event) bool {
	fields := e.Fields()
	for key, want := range x {
		have, present := fields[key]
		if text, isText := have.(string); isText && (key == "text" || key == "detail") {
			if !strings.Contains(strings.ToLower(text), strings.ToLower(fmt.Sprint(want))) {
				return false
			}
		} else if !present || !strings.EqualFold(asJSON(have), asJSON(want)) {
			return false
		}
	}
	return true
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
