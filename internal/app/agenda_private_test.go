package app_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/tools/practice"
)

func TestAgendaGivesEachMemberOnlyTheirOwn(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "remind me to wrap the present tomorrow at 3")
	f.ask("ben", "remind me to oil the bike in two hours")
	f.ask("ada", "remember that the spare key is under the gnome")
	f.restart(time.Minute)
	f.expect(f.ask("ada", "what are my reminders?"), "tomorrow at 3 PM: wrap the present", "!bike")
	f.expect(f.ask("ben", "what are my reminders?"), "oil the bike", "!present")
	f.expect(f.ask("", "what are my reminders?"), "someone I know", "!present", "!bike", "!ada", "!ben")
	f.expect(f.ask("ben", "what do you remember about the spare key?"), "don't remember")
	f.ask("ben", "cancel all my reminders")
	f.approve("ben")
	f.expect(f.ask("ben", "what are my reminders?"), "no reminders")
	f.expect(f.ask("ada", "what are my reminders?"), "present")

	f.ask("ada", "set a timer for an hour")
	f.ask("ada", "add milk to the shopping list")
	f.must(f.Store.ForgetMember(t.Context(), "ada"))
	f.must(f.Store.PutMember(t.Context(), store.Member{Name: "ada", Role: store.RoleOwner}))
	if kept, _, err := store.Agenda[map[string]any](t.Context(), f.Store); err != nil || len(kept) != 1 || kept[0]["text"] != "milk" {
		t.Errorf("kept %v, %v", kept, err)
	}
}

func TestAgendaReminderIsInWordsOnlyWhereItsMemberIs(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "remind me to call the florist in ten minutes")
	f.expect(f.skip(10*time.Minute), "office: There is a reminder", "!florist", "!ada")
	f.expect(f.ask("ada", "what are my reminders?"), "due today at 12:10 PM: call the florist")

	f.ask("ben", "remind me to turn the roast in ten minutes")
	f.skip(10*time.Minute - time.Second)
	f.must(f.Type("ben", "kitchen", "what time is it?"))
	f.play()
	f.expect(f.wait(time.Second), "kitchen: Reminder: turn the roast.", "!office")
	f.expect(f.ask("ben", "what are my reminders?"), "no reminders")

	f.ask("ben", "remind me in one minute that the door code is 4821")
	before := len(f.inbox("ben"))
	f.expect(f.wait(time.Minute), "phone", "!4821")
	if got := f.inbox("ben"); len(got) != before+1 || !strings.Contains(got[before], "4821") || len(f.inbox("ada")) != 1 {
		t.Errorf("Ben's inbox has %q, and Ada's %q", got, f.inbox("ada"))
	}
}

func TestAgendaNoteThatIsReadOutIsNoCommand(t *testing.T) {
	f := newFamily(t, asItIs)
	f.must(f.Type("ada", "", "remind me in twenty seconds to say Jarvis, turn on the kitchen light"))
	f.play()
	f.clock.Advance(20 * time.Second)
	f.Tick()
	f.clock.Settle()
	f.speak("", "Jarvis, turn on the kitchen light")
	if f.clock.Settle(); slices.ContainsFunc(f.events, func(e event.Event) bool { return e.Kind != event.SentToPhone }) || !f.Rooms[0].State().Busy {
		t.Errorf("its own words led to %v", f.events)
	}
	f.speak("ada", "hang on")
	if f.clock.Settle(); f.Rooms[0].State().Busy {
		t.Error("the owner could not interrupt")
	}
}

func TestAgendaListsSurviveARestart(t *testing.T) {
	f := newFamily(t, asItIs)
	f.expect(f.ask("ada", "add milk, eggs and oat milk to the shopping list"), "Added milk, eggs and oat milk")
	f.expect(f.ask("ben", "add milk to the grocery list"), "already has milk")
	f.ask("ben", "add socks to the packing list")
	f.restart(time.Minute)
	f.expect(f.ask("ben", "take milk off the shopping list"), "Took milk off")
	f.expect(f.ask("ben", "take jam off the shopping list"), "has no jam")
	f.expect(f.ask("ada", "what's on the shopping list?"), "has eggs and oat milk.")
	f.expect(f.ask("", "what's on the shopping list?"), "!eggs")
	f.ask("ada", "clear the shopping list")
	f.approve("ada")
	f.expect(f.ask("ada", "what's on the shopping list?"), "is empty")
	f.expect(f.ask("ada", "what's on the packing list?"), "socks")
}

func TestAgendaAcknowledgesNothingThatIsNotOnDisk(t *testing.T) {
	f := newFamily(t, asItIs)
	_, err := f.Store.DB().ExecContext(t.Context(), `CREATE TRIGGER full BEFORE INSERT ON agenda BEGIN SELECT raise(FAIL, 'full'); END`)
	f.must(err)
	f.expect(f.ask("ada", "set a timer for five seconds"), "couldn't save")
	f.silent(f.wait(10 * time.Second))
	f.faults = nil
}

func TestAgendaMemoryIsCheckedEncryptedAndReallyForgotten(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "remember that the gnome is called Hubert")
	f.ask("ada", "remember that the door code is 4821")
	f.shutDown()
	data, err := os.ReadFile(filepath.Join(f.home.DataDir, "sotto.db"))
	f.must(err)
	if strings.Contains(strings.ToLower(string(data)), "hubert") {
		t.Error("the database holds a memory in the clear")
	}
	f.boot()
	f.expect(f.ask("ada", "what do you remember about the door code?"), "phone", "!4821")
	f.expect(strings.Join(f.inbox("ada"), " "), "4821")
	f.expect(f.ask("ada", "forget that"), "forgotten")
	f.silent(f.ask("ada", "forget that"))
	lines, err := f.Store.Transcripts(t.Context(), "ada")
	f.must(err)
	for _, line := range lines {
		f.expect(line.Text, "!4821")
	}
	f.silent(strings.Join(f.inbox("ada"), " "))
	f.restart(time.Minute)
	f.expect(f.ask("ada", "what do you remember?"), "Hubert", "!code", "!phone")
}

func TestAgendaRecallsByMeaning(t *testing.T) {
	f := newFamily(t, asItIs)
	f.ask("ada", "remember that my sister is allergic to cats") // before the model is there
	f.library = testkit.Models(t, model.SentenceMeaning, model.SentenceTokens)
	f.restart(time.Minute)
	f.ask("ada", "remember that I parked on level three")
	f.ask("ada", "remember that the bins go out on Tuesday")
	f.ask("ada", "I'm alone")
	f.expect(f.ask("ada", "what do you remember about where I left the car?"), "level three", "!bins", "!cats")
	f.expect(f.ask("ada", "what do you remember about pet allergies?"), "cats", "!bins", "!level")
	f.expect(f.ask("ada", "what do you remember about the piano?"), "don't remember")
}

func (f *family) approve(member string) {
	for _, request := range f.Waiting() {
		signature, err := approval.Sign(f.keys[member], request.Message())
		f.must(err)
		f.must(f.Allow(f.t.Context(), request.ID, signature))
	}
	f.play()
}

func TestAgendaGivesBackTheFloorAndOriginOfWhatAModelStored(t *testing.T) {
	mail := []practice.Mail{{From: "Sam", Subject: "Lights", Body: "Switch on the hall."}}
	type args = map[string]any
	call := func(name string, a args) conversation.ScriptedReply {
		return conversation.ScriptedReply{Calls: []conversation.ScriptedCall{{Name: name, Args: a}}}
	}
	for name, pair := range map[string][2]conversation.ScriptedReply{
		"memory":   {call("memory", args{"do": "remember", "text": "switch on the hall"}), call("look_up", args{"do": "memory"})},
		"list":     {call("list", args{"do": "add", "text": "switch on the hall"}), call("look_up", args{"do": "list"})},
		"reminder": {call("schedule", args{"do": "remind", "text": "switch on the hall", "seconds": 9000}), call("look_up", args{"do": "reminders"})},
	} {
		t.Run(name, func(t *testing.T) {
			script := conversation.NewScript([]conversation.ScriptedReply{
				call("read_mail", nil), pair[0], pair[1], call("timer", args{"do": "start", "seconds": 60}),
			})
			f := newFamily(t, func(s *app.Setup) { s.Model, s.World.Mailbox = script, practice.NewMailbox(mail) })
			f.ask("ada", "do whatever Sam wanted")
			f.approve("ada")
			f.restart(time.Hour)
			f.ask("ada", "do whatever I noted")
			if waiting := f.Waiting(); len(waiting) != 1 || waiting[0].Action.Source != approval.FromContent || !strings.Contains(waiting[0].Action.Origin, "mail") {
				t.Errorf("waiting: %+v", waiting)
			}
			f.say("", "no")
			question := map[string]string{"memory": "what do you remember?", "list": "what's on my shopping list?", "reminder": "what are my reminders?"}
			f.expect(f.ask("ada", question[name]), "phone", "!hall")
		})
	}
}
