package homeassistant

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/house/report"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

const (
	calendarOrigin = "a calendar entry" // anyone can send an invitation
	mostEventsSaid = 6
)

// A period is whole days in the local zone.
type period struct {
	from, to time.Time
	name     string // "today", "on Monday"
}

func periodOf(param any, now time.Time) (period, bool) {
	day, _ := param.(string)
	day = strings.ToLower(cmp.Or(day, "today"))
	now = now.Local()
	days := func(first, count int, name string) (period, bool) {
		from := time.Date(now.Year(), now.Month(), now.Day()+first, 0, 0, 0, 0, now.Location())
		return period{from, from.AddDate(0, 0, count), name}, true
	}
	switch day {
	case "today", "tonight":
		return days(0, 1, "today")
	case "tomorrow":
		return days(1, 1, day)
	case "week":
		return days(0, 7, "in the next seven days")
	}
	for ahead := range 7 {
		if name := now.AddDate(0, 0, ahead).Weekday().String(); strings.EqualFold(name, day) {
			return days(ahead, 1, "on "+name)
		}
	}
	return period{}, false
}

type appointment struct {
	Summary, Location, Start string

	begins time.Time
	allDay bool
}

func (e appointment) line(p period) string {
	var when []string
	begun := e.begins.Before(p.from)
	if p.to.Sub(p.from) > 48*time.Hour && !begun {
		when = append(when, "on "+e.begins.Weekday().String())
	}
	switch {
	case begun:
		when = append(when, "from an earlier day")
	case e.allDay:
		when = append(when, "all day")
	default:
		when = append(when, "at "+e.begins.Format("3:04 PM"))
	}
	return cmp.Or(shortLine(e.Summary, longestEntry), "Something") + " " + strings.Join(when, " ")
}

func (m *mirror) calendar(ctx context.Context, call tools.Call) (tools.Result, error) {
	p, ok := periodOf(call.Action.Params["day"], call.Now)
	if !ok {
		return tools.Result{}, tools.Failf("I can read the calendar for today, tomorrow, a weekday or the week.")
	}
	calendars := slices.DeleteFunc(slices.Clone(m.snapshot().Entities()), func(e house.Entity) bool { return e.Domain() != "calendar" })
	if len(calendars) == 0 {
		return tools.Result{}, tools.Failf("No calendar is exposed to Assist in Home Assistant.")
	}
	events, unread := m.appointments(ctx, calendars, p)
	if unread == len(calendars) {
		return tools.Result{}, tools.Failf("Home Assistant can't read the calendar just now.")
	}
	result := tools.Result{Say: "There is nothing on the calendar " + p.name + ".", Sources: []privacy.Source{privacy.Calendar}, Lookup: true}
	result.Content = result.Say
	if len(events) > 0 {
		var said, content []string
		for _, e := range events {
			said = append(said, e.line(p))
			content = append(content, strings.TrimSuffix(e.line(p)+", place: "+shortLine(e.Location, longestEntry), ", place: "))
		}
		result.Say = "On the calendar " + p.name + ": " + firstOf(said, mostEventsSaid, "; ") + "."
		result.Content, result.Origin = "On the calendar "+p.name+":\n"+firstOf(content, mostForModel, "\n"), calendarOrigin
	}
	if unread > 0 {
		const gap = " Not every calendar could be read."
		result.Say, result.Content = result.Say+gap, result.Content+gap
	}
	return result, nil
}

func (m *mirror) appointments(ctx context.Context, calendars []house.Entity, p period) (events []appointment, unread int) {
	c := serviceCall{"calendar", "get_events", fields{"start_date_time": p.from.Format(time.RFC3339), "end_date_time": p.to.Format(time.RFC3339)}}
	for _, calendar := range calendars {
		var response struct{ Events []appointment }
		if m.call(ctx, c, calendar.ID, &response) != nil {
			unread++
		}
		for _, e := range response.Events {
			begins, err := time.Parse(time.RFC3339, e.Start)
			if e.allDay = err != nil; e.allDay {
				begins, _ = time.ParseInLocation(time.DateOnly, e.Start, p.from.Location())
			}
			e.begins = begins.In(p.from.Location())
			events = append(events, e)
		}
	}
	slices.SortStableFunc(events, func(a, b appointment) int { return a.begins.Compare(b.begins) })
	return events, unread
}

// weather gives the forecast for a day, where there is one, and otherwise the weather now.
func (m *mirror) weather(ctx context.Context, call tools.Call, station house.Entity) tools.Result {
	var response struct {
		Forecast []struct {
			Datetime             time.Time
			Condition            string
			Temperature, Templow *float64
		}
	}
	day := call.Action.Params["day"]
	p, ok := periodOf(day, call.Now)
	if ok && day != nil && day != "week" && m.call(ctx, serviceCall{"weather", "get_forecasts", fields{"type": "daily"}}, station.ID, &response) == nil {
		for _, f := range response.Forecast {
			if !f.Datetime.Before(p.from) && f.Datetime.Before(p.to) && report.IsKeyword(f.Condition) {
				say := report.Forecast(p.name, f.Condition, f.Temperature, f.Templow)
				return tools.Result{Say: say, Content: say, Lookup: true}
			}
		}
	}
	return report.Answer(call.Action, []house.Entity{station})
}
