package errands

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/testkit"
)

// A tally counts the two halves of a data set apart. Only rows of the tuning half are ever shown.
type tally struct{ hits, rows [2]int }

const tuning, heldOut = 0, 1

func halfOf(row testkit.Row) int { return int(sha256.Sum256([]byte(row.ID))[0] % 2) }

func (c *tally) count(row testkit.Row, hit bool) {
	if c.rows[halfOf(row)]++; hit {
		c.hits[halfOf(row)]++
	}
}

func (c *tally) heldOutShare(t *testing.T, what string) float64 {
	t.Helper()
	if c.rows[heldOut] == 0 {
		t.Fatalf("%s: no rows", what)
	}
	t.Logf("%s: tuning %d of %d, held out %d of %d", what, c.hits[tuning], c.rows[tuning], c.hits[heldOut], c.rows[heldOut])
	return float64(c.hits[heldOut]) / float64(c.rows[heldOut])
}

func logRow(t *testing.T, row testkit.Row, r Reading) {
	t.Helper()
	if halfOf(row) == tuning {
		t.Logf("%s: %q gave %q", row.Label, row.Text, show(r))
	}
}

var intentKinds = map[string]string{
	"HassStartTimer": "timer.start", "HassCancelTimer": "timer.cancel", "HassCancelAllTimers": "timer.cancel",
	"HassPauseTimer": "timer.pause", "HassUnpauseTimer": "timer.resume", "HassTimerStatus": "timer.get",
	"HassIncreaseTimer": "timer.change", "HassDecreaseTimer": "timer.change", "HassBroadcast": "room.announce",
	"HassListAddItem": "list.add", "HassShoppingListAddItem": "list.add",
	"HassListCompleteItem": "list.complete", "HassShoppingListCompleteItem": "list.complete",
}

// expected is the action that a row's intent and slots stand for.
func expected(row testkit.Row) approval.Action {
	kind, params := intentKinds[row.Label], map[string]any{}
	slots, _ := row.Meta["slots"].(map[string]any)
	for slot, value := range slots {
		unit, started := strings.CutPrefix(slot, "start_")
		param := map[string]string{"message": "text", "item": "items"}[slot]
		switch {
		case unitSeconds[unit] > 0:
			if param = "duration"; started {
				param = "started_as"
			} else if row.Label == "HassDecreaseTimer" {
				value = -value.(float64)
			}
			sum, _ := params[param].(int)
			value = sum + int(value.(float64)*unitSeconds[unit])
		case slot == "name" && strings.HasPrefix(kind, "list."):
			param, value = "list", strings.ToLower(fmt.Sprint(value))
		case param == "":
			param = slot
		}
		params[param] = value
	}
	if row.Label == "HassCancelAllTimers" {
		params["all"] = true
	} else if strings.HasPrefix(row.Label, "HassShoppingList") {
		params["list"] = "shopping"
	}
	return approval.Action{Type: kind, Params: params}
}

func TestHomeAssistantTimersListsAndBroadcasts(t *testing.T) {
	var all, supported, taken tally
	for _, row := range testkit.Rows(t, "commands-home-assistant.jsonl") {
		got, ok := Understand(row.Text, Context{Areas: home.Areas})
		if intentKinds[row.Label] == "" {
			if taken.count(row, ok); ok {
				logRow(t, row, got)
			}
			continue
		}
		want := expected(row)
		// The source has one intent for ticking off and for deleting, and the shopping list is the default.
		plain := strings.NewReplacer("list.remove", "list.complete", " list=shopping", "")
		right := plain.Replace(show(got)) == plain.Replace(show(Reading{Actions: []approval.Action{want}}))
		all.count(row, right)
		if want.Params["conversation_command"] != nil {
			if ok {
				t.Errorf("a delayed command was taken as %s", show(got))
			}
		} else if supported.count(row, right); !right {
			logRow(t, row, got)
		}
	}
	all.heldOutShare(t, "right, with slots")
	if share := supported.heldOutShare(t, "the same without delayed commands"); share < 0.95 {
		t.Errorf("%.1f%% right, want 95%%", 100*share)
	}
	if share := taken.heldOutShare(t, "other rows taken as an errand"); share >= 0.01 {
		t.Errorf("%.1f%% taken, want under 1%%", 100*share)
	}
}

func TestCrowdWrittenErrands(t *testing.T) {
	fitting := map[string]string{
		"alarm_set": "timer.set_alarm timer.start reminder.add", "alarm_query": "timer.get_alarms reminder.get",
		"alarm_remove": "timer.cancel_alarm reminder.cancel", "calendar_query": "calendar.get reminder.get",
		"calendar_set": "reminder.add timer.set_alarm", "calendar_remove": "reminder.cancel",
		"lists_createoradd": "list.add", "lists_query": "list.get", "lists_remove": "list.remove list.complete list.clear",
	}
	right := map[string]*tally{"alarm": {}, "calendar": {}, "lists": {}}
	var wrong, taken tally
	for _, row := range testkit.Rows(t, "commands-hwu64.jsonl") {
		got, ok := Understand(row.Text, Context{Areas: home.Areas})
		if fitting[row.Label] == "" {
			if taken.count(row, ok); ok {
				logRow(t, row, got)
			}
			continue
		}
		hit := ok && slices.Contains(strings.Fields(fitting[row.Label]), got.errands[0].kind)
		topic, _, _ := strings.Cut(row.Label, "_")
		right[topic].count(row, hit)
		wrong.count(row, ok && !hit)
		logRow(t, row, got)
	}
	for _, topic := range []string{"alarm", "lists", "calendar"} {
		right[topic].heldOutShare(t, topic+" rows read as the right kind of errand")
	}
	if share := wrong.heldOutShare(t, "those rows read as a wrong kind"); share > 0.03 {
		t.Errorf("%.1f%% wrong, want at most 3%%", 100*share)
	}
	if share := taken.heldOutShare(t, "other rows taken as an errand"); share >= 0.01 {
		t.Errorf("%.1f%% taken, want under 1%%", 100*share)
	}
}
