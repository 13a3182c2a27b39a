package config

import (
	"strings"
	"time"
)

const clockLayout = "15:04"

// QuietHours is the part of each day, in local time, in which the assistant says nothing unprompted. The zero value is none.
type QuietHours struct {
	From string `yaml:"from"`
	To   string `yaml:"to"` // before From, it is on the next day
}

// Cover reports whether a moment is in the quiet hours, by the clock of its own zone.
func (q QuietHours) Cover(t time.Time) bool {
	clock := t.Format(clockLayout)
	if q.From <= q.To {
		return q.From <= clock && clock < q.To
	}
	return q.From <= clock || clock < q.To
}

func (q *QuietHours) tidy() { q.From, q.To = tidyClock(q.From), tidyClock(q.To) }

func tidyClock(text string) string {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	if text == "24:00" {
		return "00:00"
	}
	for _, layout := range []string{clockLayout, "3:04pm", "3pm"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(clockLayout)
		}
	}
	return text
}

func (q QuietHours) check() *problem {
	if q == (QuietHours{}) {
		return nil
	}
	for _, end := range [][2]string{{"from", q.From}, {"to", q.To}} {
		if _, err := time.Parse(clockLayout, end[1]); err != nil {
			return &problem{"quiet_hours." + end[0], "must be a time of day, such as 22:00 or 7am"}
		}
	}
	if q.From == q.To {
		return &problem{"quiet_hours.to", "must differ from quiet_hours.from"}
	}
	return nil
}
