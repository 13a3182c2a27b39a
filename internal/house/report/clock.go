package report

import "time"

var clockLayouts = map[string]string{"clock.time": "3:04 PM", "clock.date": "Monday, January 2, 2006"}

// Clock answers clock.time and clock.date, and is empty for any other type of action.
func Clock(actionType string, now time.Time) string {
	if layout, ok := clockLayouts[actionType]; ok {
		return "It's " + now.Format(layout) + "."
	}
	return ""
}
