package app_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
)

func TestAgendaTimerSurvivesARestartAndRingsUntilAnyoneStopsIt(t *testing.T) {
	for name, stop := range map[string]func(*family){
		"a stranger's stop": func(f *family) { f.say("", "stop") },
		"stop the timer":    func(f *family) { f.say("", "stop the timer") },
		"turn it off":       func(f *family) { f.say("", "Jarvis, turn that alarm off, please") },
		"the button":        func(f *family) { f.must(f.Press("", "stop", false)) },
		"without a disk":    func(f *family) { f.must(f.Store.Close()); f.say("", "stop"); f.wait(time.Second); f.faults = nil },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFamily(t, asItIs)
			f.expect(f.ask("ada", "set a timer for one minute"), "timer set for 1 minute")
			f.restart(20 * time.Second)
			f.silent(f.wait(39 * time.Second))
			if said := f.wait(10 * time.Second); strings.Count(said, "office: Time's up for the 1 minute timer.") != 2 || strings.Contains(said, "kitchen") {
				t.Errorf("said %q", said)
			}
			stop(f)
			f.silent(f.wait(20 * time.Second))
			if name != "without a disk" {
				f.restart(time.Hour)
				f.silent(f.wait(5 * time.Second))
			}
		})
	}
}

func TestAgendaRingingIsBoundedAndIsNoTurn(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "set a timer for twenty seconds")
	f.expect(f.wait(20*time.Second), "Time's up")
	f.silent(f.say("ada", "turn on the kitchen light"))
	f.clock.Advance(6 * time.Second)
	f.Tick()
	f.clock.Settle()
	f.speak("ada", "what a racket")
	f.play()
	f.silent(f.say("ada", "turn on the kitchen light"))
	f.expect(f.ask("ada", "turn on the kitchen light"), "kitchen light")
	f.expect(f.wait(2*time.Minute), "Time's up")
	f.silent(f.wait(20 * time.Second))
	lines, err := f.Store.Transcripts(t.Context(), "ada")
	f.must(err)
	for _, line := range lines {
		f.expect(line.Text, "!Time's up")
	}
}

func TestAgendaSaysOnceWhatFellDueWhileItWasDown(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "set a timer for ten minutes")
	f.ask("ada", "remind me to water the fern in five minutes")
	f.restart(time.Hour)
	said := f.wait(30 * time.Second)
	if f.expect(said, "late", "12:10 PM", "a reminder", "!fern"); strings.Count(said, "\n") != 1 {
		t.Errorf("said %q", said)
	}
	f.expect(strings.Join(f.inbox("ada"), " "), "Late reminder, due today at 12:05 PM: water the fern")
	f.restart(time.Minute)
	f.silent(f.wait(5 * time.Second))
}

func TestAgendaTimersArePausedChangedAndCancelled(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "set a pasta timer for ten minutes")
	f.ask("ada", "set a timer for an hour")
	f.expect(f.ask("ada", "cancel the timer"), "nothing has changed")
	f.skip(time.Minute)
	f.expect(f.ask("ada", "pause the pasta timer"), "paused, with 9 minutes left")
	f.restart(20 * time.Minute)
	f.expect(f.ask("ada", "resume the timer"), "pasta timer has 9 minutes left")
	f.expect(f.ask("ada", "add two minutes to the pasta timer"), "11 minutes left")
	f.expect(f.ask("ada", "cancel all timers"), "pasta", "1 hour timer")
	f.silent(f.skip(2 * time.Hour))
	for range 20 {
		f.ask("", "set a timer for an hour")
	}
	f.expect(f.ask("", "set a timer for an hour"), "20 timers at most")
	f.expect(f.ask("ada", "set a timer for an hour"), "timer set")
}

func TestAgendaKeepsAMembersTimerNamesAndAlarmsFromGuests(t *testing.T) {
	f := newFamily(t, asItIs)
	screen := f.Rooms[0].Attach(func() {})
	f.ask("ada", "set an alarm for 6 am")
	f.ask("ada", "set a timer called hair dye for one minute")
	f.expect(screen.View("").Timers[0].Label, "hair dye")
	f.wait(30 * time.Second)
	f.expect(f.ask("", "how long is left on the timer?"), "30 seconds", "!hair")
	f.expect(screen.View("").Timers[0].Label, "1 minute timer", "!hair")
	f.expect(f.ask("", "cancel the hair dye timer"), "no such timer")
	f.expect(f.ask("", "what alarms are set?"), "no alarms")
	f.expect(f.ask("", "cancel all alarms"), "no alarms")
	f.expect(f.wait(30*time.Second), "Time's up", "!hair")
}

func TestAgendaAlarmKeepsItsHourSnoozesAndComesAgain(t *testing.T) {
	f := newFamily(t, func(s *app.Setup) { s.Config.QuietHours = config.QuietHours{From: "22:00", To: "08:00"} })
	f.expect(f.ask("ada", "set an alarm for 7 am every day"), "every day at 7 AM")
	f.silent(f.skip(18*time.Hour - time.Second)) // the night is an hour short
	f.expect(f.wait(time.Second), "It's 7 AM")
	f.expect(f.say("ada", "snooze"), "Snoozed for 9 minutes")
	f.restart(time.Minute)
	f.silent(f.skip(8*time.Minute - time.Second))
	f.expect(f.wait(time.Second), "It's 7:09 AM")
	f.ask("ada", "turn off the alarm")
	f.silent(f.wait(20 * time.Second))
	f.expect(f.skip(24*time.Hour-9*time.Minute-20*time.Second), "It's 7 AM")
	f.say("", "stop")
	f.expect(f.ask("ada", "cancel my 7 am alarm"), "Cancelled")
	f.silent(f.skip(24 * time.Hour))
}

func TestAgendaAnnouncesOnlyWhatARoomMayHearAndSaysWhere(t *testing.T) {
	f := newFamily(t, func(s *app.Setup) {
		s.Config.QuietHours, s.Config.Rooms[1].Headphones = config.QuietHours{From: "22:00", To: "07:00"}, true
	})
	f.expect(f.ask("ada", "announce that dinner is ready"),
		"kitchen: Announcement: dinner is ready.", "office: Announced in the kitchen. I couldn't play it in the hall.")
	f.expect(f.ask("ada", "announce that the door code is 4821"), "too private to say in the kitchen", "!4821", "!Announced")
	f.ask("ada", "remind me to feed the cat at 11 pm")
	f.silent(f.skip(11 * time.Hour))
	f.expect(strings.Join(f.inbox("ada"), " "), "feed the cat")
	f.expect(f.ask("ada", "announce that dinner is ready"), "quiet hours", "!kitchen: ")
}

func TestAgendaCancelsAnotherMembersAlarmOnlyByItsTime(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "set an alarm for 6 am")
	f.expect(f.ask("ben", "cancel all my alarms"), "You have no alarms")
	f.expect(f.ask("ben", "cancel my alarm"), "You have no alarms")
	f.expect(f.ask("ben", "what alarms do I have?"), "Ada's alarm rings tomorrow at 6 AM")
	f.expect(f.ask("ben", "cancel the 6 am alarm"), "Cancelled Ada's alarm")
}

func TestAgendaKeepsWhatIsAskedForTwiceOnce(t *testing.T) {
	f := newFamily(t, asItIs)
	for set, cancel := range map[string]string{
		"set an alarm for 6 am":           "cancel my 6 am alarm",
		"set an alarm for 8 am every day": "cancel my 8 am alarm",
		"remind me to call mum at 5 pm":   "cancel the reminder to call mum",
	} {
		f.ask("ada", set)
		f.ask("ada", set)
		f.expect(f.ask("ada", cancel), "Cancelled")
	}
	f.silent(f.skip(48 * time.Hour))
}

func TestAgendaCancellingOneDayKeepsTheRest(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "set an alarm for 7 am on weekdays")
	f.expect(f.ask("ada", "cancel my alarm for Wednesday"), "nothing has changed")
	f.expect(f.ask("ada", "cancel my alarm for Monday"), "Skipped", "on Tuesday at 7 AM")
	f.restart(0)
	f.expect(f.ask("ada", "what alarms do I have?"), "every weekday at 7 AM, next on Tuesday")
	f.silent(f.skip(42 * time.Hour))
	f.expect(f.skip(24*time.Hour), "It's 7 AM")
	f.say("", "stop")
	f.expect(f.ask("ada", "cancel my 7 am alarm"), "Cancelled")

	f.ask("ada", "remind me to feed the cat every day at 6 am")
	f.expect(f.ask("ada", "cancel my reminder for tomorrow"), "Skipped", "on Thursday at 6 AM")
	f.expect(f.ask("ada", "what are my reminders?"), "feed the cat")
}

func TestAgendaSnoozeIsAsFreeAsStop(t *testing.T) {
	for _, sleeper := range []string{"ada", ""} {
		f := newFamily(t, func(s *app.Setup) { s.Config.Rooms[0] = config.Room{Name: "office"} })
		f.ask("ada", "set an alarm for 1 pm")
		f.expect(f.skip(time.Hour), "It's 1 PM")
		f.expect(f.say(sleeper, "snooze"), "Snoozed for 9 minutes")
		f.restart(time.Minute)
		f.expect(f.skip(8*time.Minute), "It's 1:09 PM")
		f.expect(f.say(sleeper, "snooze for five minutes"), "Snoozed for 5 minutes")
		f.expect(f.skip(5*time.Minute), "It's 1:14 PM")
		f.expect(f.say(sleeper, "snooze for two hours"), "!Snoozed")
		f.expect(f.wait(10*time.Second), "This is your alarm")
	}
}

func TestAgendaCancelItTakesBackOnlyWhatWasJustSet(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "set a timer for an hour")
	for _, set := range []string{"set an alarm for 7 am every day", "set a timer for ten minutes", "remind me to call mum at 5 pm"} {
		f.ask("ada", set)
		f.silent(f.ask("ben", "cancel it"))
		f.expect(f.ask("ada", "cancel it"), "Cancelled")
		f.silent(f.ask("ada", "cancel that"))
	}
	f.expect(f.ask("ada", "how long is left on the timer?"), "1 hour timer")
}
