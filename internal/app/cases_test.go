package app_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/presence"
)

// A fieldCase is a family whose every event is kept, for the failures that users of other assistants have reported.
type fieldCase struct {
	*family
	seen []event.Event
}

var (
	surelyAda = presence.Stamp{Member: "ada", Band: presence.Accept, Score: 0.9}
	maybeAda  = presence.Stamp{Member: "ada", Band: presence.Uncertain, Score: 0.4}
	notAda    = presence.Stamp{Member: "ada", Band: presence.Reject, Score: 0.1}
)

// newFieldCase begins with Ada in view, in a house with doors and a gate.
func newFieldCase(t *testing.T, replies ...conversation.ScriptedReply) *fieldCase {
	c := &fieldCase{}
	farm, err := house.Parse([]byte("entities: [{id: lock.side_door}, {id: lock.cellar_door}, {id: switch.relay_2, name: Yard gate}]"))
	if err != nil {
		t.Fatal(err)
	}
	c.family = newFamily(t, func(s *app.Setup) {
		observe := s.Observe
		s.Observe = func(e event.Event) { observe(e); c.seen = append(c.seen, e) }
		s.World.House, s.Model = practice.NewHouse(farm), conversation.NewScript(replies)
	})
	c.Rooms[0].Confirmable["ada"] = true
	c.frames(5, surelyAda)
	c.only(event.Authority)
	c.seen = nil
	return c
}

func (c *fieldCase) frames(n int, faces ...presence.Stamp) {
	for range n {
		c.clock.Advance(200 * time.Millisecond)
		c.Rooms[0].Post(conductor.Seen{Camera: presence.RoomCamera, Faces: faces})
		c.clock.Settle()
	}
}

// only returns the one event of a kind.
func (c *fieldCase) only(kind event.Kind) event.Event {
	c.t.Helper()
	found := slices.DeleteFunc(slices.Clone(c.seen), func(e event.Event) bool { return e.Kind != kind })
	if len(found) != 1 {
		c.t.Fatalf("want one %s in %+v", kind, c.seen)
	}
	return found[0]
}

func (c *fieldCase) never(kinds ...event.Kind) {
	c.t.Helper()
	for _, e := range c.seen {
		if slices.Contains(kinds, e.Kind) {
			c.t.Errorf("unwanted: %+v", e)
		}
	}
}

func (c *fieldCase) ledger() string {
	entries, err := c.Store.Entries(c.t.Context(), 1000)
	c.must(err)
	return fmt.Sprintf("%+v", entries)
}

func TestCaseADoubtfulOwnerIsAskedForMoreAndIsNoIntruder(t *testing.T) {
	c := newFieldCase(t)
	for range 3 {
		turn := ear.Turn{Text: "Jarvis, bolt the side door", Stamp: maybeAda}
		c.Rooms[0].Post(conductor.Heard{Turn: turn, Began: c.clock.Now(), Ended: c.clock.Now()})
		c.expect(c.play(), "more")
	}
	c.never(event.Acted, event.Refused, event.Visitor, event.Incident)
	c.expect(c.ledger(), "!guest", "!visitor", "!incident")
	c.say("ada", "please bolt the side door")
	c.only(event.Acted)
}

func TestCaseAStrangersVoiceOpensNothingWithTheOwnerInView(t *testing.T) {
	c := newFieldCase(t)
	c.expect(c.say("", "Jarvis, unlock the side door"), "!ada")
	c.only(event.Refused)
	c.say("", "Yes.")
	c.say("ada", "Yes.")
	c.never(event.Asked, event.Acted)
}

func TestCaseOneLowFrameOfTheOwnerChangesNothing(t *testing.T) {
	c := newFieldCase(t)
	for _, low := range []presence.Stamp{maybeAda, notAda, notAda} {
		c.frames(1, low)
		c.say("ada", "Jarvis, bolt the side door")
		c.only(event.Acted)
		c.frames(3, surelyAda)
		c.never(event.Authority, event.Asked, event.Visitor, event.Incident)
		c.seen = nil
	}
}

func TestCaseTheTelevisionBuysNothingAndEnoughEndsTheReply(t *testing.T) {
	buy := conversation.ScriptedCall{Name: "send_money", Args: map[string]any{"amount": 12, "to": "the coffee shop"}}
	c := newFieldCase(t, conversation.ScriptedReply{Say: "Coffee is on its way.", Calls: []conversation.ScriptedCall{buy}})
	c.speak("", "Jarvis, buy more coffee")
	if c.clock.Settle(); !c.Rooms[0].Player.Busy() {
		t.Fatal("there is no reply to interrupt")
	}
	c.speak("ada", "enough")
	c.clock.Settle()
	c.only(event.Stopped)
	if c.Rooms[0].Player.Busy() {
		t.Error("it speaks on")
	}
	c.expect(c.play(), "!on its way")
	c.silent(c.say("", "bolt the side door"))
	c.silent(c.say("ada", "bolt the side door"))
	c.never(event.Asked, event.Acted)
}

func TestCaseOpeningTakesOneTimeWordsHoweverItIsPut(t *testing.T) {
	unlock := conversation.ScriptedCall{Name: "house", Args: map[string]any{"service": "lock.unlock", "entity_ids": []any{"lock.cellar_door"}}}
	for _, row := range []struct{ asked, action, readBack string }{
		{"unbolt the side door", "lock.unlock", "unlock the side door"},
		{"switch on the yard gate", "switch.turn_on", "yard gate"},
		{"secure the cellar door", "lock.unlock", "unlock the cellar door"},
	} {
		c := newFieldCase(t, conversation.ScriptedReply{Say: "It is safe now.", Calls: []conversation.ScriptedCall{unlock}})
		c.expect(c.say("ada", "Jarvis, "+row.asked), row.readBack, "!safe now")
		asked := c.only(event.Asked)
		if c.never(event.Acted); asked.Tier != approval.VoiceChallenge || asked.Action.Type != row.action {
			t.Errorf("%q asked for %v to run %s", row.asked, asked.Tier, asked.Action.Type)
		}
		c.frames(2, surelyAda)
		c.say("ada", asked.Challenge)
		c.only(event.Acted)

		c.seen = nil
		c.say("ada", "Jarvis, bolt the side door")
		if c.never(event.Asked); c.only(event.Acted).Action.Type != "lock.lock" {
			t.Errorf("bolting gave %+v", c.seen)
		}
	}
}

func TestCaseACodeInWordsReachesNeitherTheRoomNorTheLogs(t *testing.T) {
	const code, recipe = "Your sign-in code is eight double three, oh six one.", "Bake for twenty five minutes."
	c := newFieldCase(t, conversation.ScriptedReply{Say: code}, conversation.ScriptedReply{Say: recipe})
	c.frames(5, surelyAda, notAda)
	c.expect(c.say("ada", "Jarvis, what came in from the shop?"), "phone", "!eight", "!three", "!six")
	if inbox := c.inbox("ada"); !slices.Equal(inbox, []string{code}) {
		t.Errorf("the inbox has %q", inbox)
	}
	c.expect(c.say("ada", "Jarvis, how long does a sponge cake take?"), recipe, "!phone")

	for _, e := range c.seen {
		c.expect(fmt.Sprint(e.Public()), "!double", "!833")
	}
	c.expect(c.ledger(), "!double")
	files := os.DirFS(c.home.DataDir)
	c.must(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if bytes.Contains(content, []byte("double three")) {
			t.Errorf("%s holds the code", name)
		}
		return err
	}))
}
