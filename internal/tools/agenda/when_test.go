package agenda

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func at(t testing.TB, zone, text string) time.Time {
	location, err := time.LoadLocation(zone)
	moment, parseErr := time.Parse("2006-01-02 15:04 -07", text)
	if err != nil || parseErr != nil {
		t.Fatal(err, parseErr)
	}
	return moment.In(location)
}

func TestWhen(t *testing.T) {
	const york, berlin = "America/New_York", "Europe/Berlin"
	for _, c := range []struct {
		zone, now string
		when      when
		want      string // "" is a refusal
	}{
		{york, "2027-03-13 23:00 -05", when{Time: "02:30"}, "2027-03-14 03:00 -04"},
		{berlin, "2027-03-27 23:00 +01", when{Time: "02:30"}, "2027-03-28 03:00 +02"},
		{berlin, "2027-10-30 23:00 +02", when{Time: "02:30"}, "2027-10-31 02:30 +02"},
		{berlin, "2027-10-31 02:10 +01", when{Time: "02:30"}, "2027-10-31 02:30 +01"},
		{york, "2027-03-14 01:30 -05", when{Duration: 3600}, "2027-03-14 03:30 -04"},
		{york, "2027-01-04 12:00 -05", when{Time: "07:30", EitherHalf: true}, "2027-01-04 19:30 -05"},
		{york, "2027-01-04 13:00 -05", when{Time: "12:00", EitherHalf: true}, "2027-01-05 00:00 -05"},
		{york, "2027-01-04 13:00 -05", when{Time: "03:00", EitherHalf: true, Day: "tomorrow"}, "2027-01-05 15:00 -05"},
		{york, "2027-01-04 13:00 -05", when{Time: "09:00", Day: "Monday"}, "2027-01-11 09:00 -05"},
		{york, "2027-01-04 13:00 -05", when{Time: "09:00", Day: "02-29"}, "2028-02-29 09:00 -05"},
		{york, "2027-01-04 13:00 -05", when{Time: "09:00", Day: "today"}, ""},
		{york, "2027-01-04 13:00 -05", when{Time: "09:00", Day: "02-30"}, ""},
		{york, "2027-01-04 13:00 -05", when{Time: "25:00"}, ""},
		{york, "2027-01-04 13:00 -05", when{Time: "09:00", Repeat: []string{"someday"}}, ""},
		{york, "2027-01-04 13:00 -05", when{Duration: 1 << 62}, ""},
	} {
		got, err := c.when.schedule(entry{}, at(t, c.zone, c.now), earliestReminder)
		if (err != nil) != (c.want == "") || err == nil && !got.Due.Equal(at(t, c.zone, c.want)) {
			t.Errorf("%+v at %s is %v, %v; want %q", c.when, c.now, got.Due, err, c.want)
		}
	}
}

func TestADailyAlarmRingsOnceEachDayOfTheYear(t *testing.T) {
	zones := []string{"America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Pacific/Auckland", "Asia/Kolkata"}
	rapid.Check(t, func(r *rapid.T) {
		now := at(t, rapid.SampledFrom(zones).Draw(r, "zone"), "2027-01-01 00:00 +00")
		clock := time.Time{}.Add(time.Duration(rapid.IntRange(0, 95).Draw(r, "quarter")) * 15 * time.Minute).Format(clockLayout)
		days := []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
		e, err := when{Time: clock, Repeat: days}.schedule(entry{}, now, earliestAlarm)
		if err != nil {
			r.Fatal(err)
		}
		moved := 0
		for range 365 {
			following := e.again(e.Due.Add(time.Minute))[0]
			if daysFrom(e.Due, following.Due) != 1 {
				r.Fatalf("after %v comes %v", e.Due, following.Due)
			}
			if e = following; e.Due.Format(clockLayout) != clock {
				moved++
			}
		}
		if moved > 1 {
			r.Fatalf("it rang at another time on %d days", moved)
		}
	})
}
