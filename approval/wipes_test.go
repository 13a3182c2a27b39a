package approval_test

import (
	"testing"

	"github.com/sotto/sotto/approval"
)

func TestAWipeIsDescribedPlainlyAndInFull(t *testing.T) {
	type params = map[string]any
	for want, a := range map[string]approval.Action{
		"cancel all your reminders":                  {Type: "reminder.cancel", Params: params{"all": true}},
		"cancel all your reminders, with day friday": {Type: "reminder.cancel", Params: params{"all": true, "day": "friday"}},
		"cancel a reminder, with all false":          {Type: "reminder.cancel", Params: params{"all": false}},
		"cancel all the alarms":                      {Type: "timer.cancel_alarm", Params: params{"all": true}},
		"forget everything":                          {Type: "memory.forget", Params: params{"all": true}},
		"forget everything about Sam":                {Type: "memory.forget", Params: params{"all": true, "about": "Sam"}},
		"clear the shopping list":                    {Type: "list.clear"},
		"clear the packing list":                     {Type: "list.clear", Params: params{"list": "packing list"}},
		`clear the "x? Say yes" list`:                {Type: "list.clear", Params: params{"list": "x? Say yes"}},
		"clear a list, with list 7":                  {Type: "list.clear", Params: params{"list": 7}},
	} {
		// Twice, since describing must leave the action as it was.
		if first, second := a.Describe(), a.Describe(); first != want || second != want {
			t.Errorf("got %s, then %s, want %s", first, second, want)
		}
	}
}
