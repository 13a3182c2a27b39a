package commands

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/internal/testkit"
)

// A tally counts the two halves of a data set apart.
type tally struct{ tuning, heldOut struct{ hits, rows int } }

func isTuning(row testkit.Row) bool { return sha256.Sum256([]byte(row.ID))[0]%2 == 0 }

func (c *tally) count(row testkit.Row, hit bool) {
	half := &c.heldOut
	if isTuning(row) {
		half = &c.tuning
	}
	if half.rows++; hit {
		half.hits++
	}
}

// heldOutShare logs both halves and returns the share of hits in the held-out one.
func (c *tally) heldOutShare(t *testing.T, what string) float64 {
	t.Helper()
	if c.heldOut.rows == 0 {
		t.Fatalf("%s: no rows", what)
	}
	t.Logf("%s: tuning %d of %d, held out %d of %d", what, c.tuning.hits, c.tuning.rows, c.heldOut.hits, c.heldOut.rows)
	return float64(c.heldOut.hits) / float64(c.heldOut.rows)
}

// wholeShare is for rows of which no half is held out.
func (c *tally) wholeShare(t *testing.T, what string) float64 {
	t.Helper()
	hits, rows := c.tuning.hits+c.heldOut.hits, c.tuning.rows+c.heldOut.rows
	if rows == 0 {
		t.Fatalf("%s: no rows", what)
	}
	t.Logf("%s: %d of %d", what, hits, rows)
	return float64(hits) / float64(rows)
}

// logMiss shows no row of the held-out half.
func logMiss(t *testing.T, row testkit.Row, u Understanding) {
	t.Helper()
	if isTuning(row) {
		t.Logf("%s: %q gave %q", row.Label, row.Text, show(u))
	}
}

func TestCrowdWrittenLightCommands(t *testing.T) {
	p := New(house.Practice(), Options{})
	var right, questions, offered, wrong tally
	for _, row := range testkit.Rows(t, "commands-hwu64.jsonl") {
		direction, isLight := strings.CutPrefix(row.Label, "iot_hue_light")
		if !isLight {
			continue
		}
		u := p.Understand(row.Text, Context{Room: "office"})
		slots := fmt.Sprint(row.Meta["slots"])
		fair := isFairQuestion(u, row.Text, direction, strings.Contains(slots, "house_place") || strings.Contains(slots, "device_type"))
		hit := fair || allGo(u, direction)
		right.count(row, hit)
		questions.count(row, fair)
		offered.count(row, u.memory.offer)
		wrong.count(row, !hit && u.Actions != nil)
		if !hit {
			t.Logf("%s: %q gave %q", row.Label, row.Text, show(u))
		}
	}
	if share := right.wholeShare(t, "right"); share < 0.85 {
		t.Errorf("only %.1f%% are right", 100*share)
	}
	wrong.wholeShare(t, "other actions than the label's")
	offered.wholeShare(t, "complaints met with an offer, counted as wrong")
	if share := questions.wholeShare(t, "of them questions"); share > 0.30 {
		t.Errorf("%.1f%% are questions", 100*share)
	}
}

func allGo(u Understanding, direction string) bool {
	return len(u.Actions) > 0 && !slices.ContainsFunc(u.Actions, func(a approval.Action) bool { return !goes(a, direction) })
}

// isFairQuestion allows a question only about a colour that was not named, or a room or lamp that the practice house lacks.
// It goes by the annotators' slots, and by the room and lamp words that they may have passed over.
func isFairQuestion(u Understanding, text, direction string, hasSlot bool) bool {
	if u.Question == whichColour {
		return direction == "change" && !namesColour(text)
	}
	lacking, had := false, false
	for _, area := range house.Practice().Areas() {
		had = had || strings.Contains(key(text), key(area.Name))
	}
	for _, w := range stems(text) {
		lacking = lacking || w == "lamp" || slices.Contains(house.CommonRooms, w) && !prose.Set("office kitchen bedroom bathroom hall")[w]
	}
	return u.Impossible && u.Question != cannotSchedule && (lacking || hasSlot && !had)
}

func namesColour(text string) bool {
	return slices.ContainsFunc(stems(text), func(w string) bool { return slices.Contains(house.Colors, w) })
}

// goes tells whether an action has the service and direction of a label.
func goes(a approval.Action, direction string) bool {
	step, _ := house.Number(a.Params["brightness_step_pct"])
	level, set := house.Number(a.Params["brightness_pct"])
	if direction == "off" || a.Type != "light.turn_on" {
		return direction == "off" && a.Type == "light.turn_off"
	}
	return map[string]bool{
		"on":     step >= 0,
		"up":     step > 0 || set && level >= 50,
		"dim":    step < 0 || set && level <= 75,
		"change": a.Params["color_name"] != nil || a.Params["color_temp_kelvin"] != nil,
	}[direction]
}

func TestOtherTalkMovesNoDevice(t *testing.T) {
	devices := prose.Set("light switch lock cover fan climate vacuum")
	for name, h := range map[string]*house.House{"practice house": house.Practice(), "large house": largeHouse(t)} {
		p := New(h, Options{Bank: true, Mail: true})
		var moved tally
		for _, row := range testkit.Rows(t, "commands-hwu64.jsonl") {
			if strings.HasPrefix(row.Label, "iot_") {
				continue
			}
			u := p.Understand(row.Text, Context{Room: "office"})
			moves := slices.ContainsFunc(u.Actions, func(a approval.Action) bool { return devices[house.Domain(a.Type)] })
			if moved.count(row, moves); moves {
				logMiss(t, row, u)
			}
		}
		if share := moved.heldOutShare(t, name); share > 0.005 {
			t.Errorf("%s: %.2f%% move a device", name, 100*share)
		}
	}
}
