package conversation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/privacy"
)

type args = map[string]any

var (
	unlock   = ScriptedCall{"house", args{"service": "lock.unlock", "entity_ids": []string{"lock.front_door"}}}
	doorLook = ScriptedCall{"get_state", args{"entity_ids": []string{"lock.front_door"}}}
	readMail = ScriptedCall{Name: "read_mail"}
	balance  = ScriptedCall{Name: "get_balance"}
	sendMail = ScriptedCall{"send_email", args{"to": "Sam", "body": "hello"}}
	play     = ScriptedCall{"play_media", args{"entity_ids": []string{"media_player.tv"}, "title": "Blue", "kind": "music"}}
	samsMail = Outcome{Content: "Dinner is at eight.", Origin: "an email", Sources: []privacy.Source{privacy.Email}}
)

func practiceTools() []Tool {
	return Toolbox(house.Practice, Options{KnownPayee: house.IsPracticeContact, KnownContact: house.IsPracticeContact})
}

func calling(calls ...ScriptedCall) ScriptedReply { return ScriptedReply{Calls: calls} }

// A talk is a member's conversation, with what it said in the last turn.
type talk struct {
	*Conversation
	t    *testing.T
	said string
}

func talkTo(t *testing.T, m Model) *talk {
	return &talk{t: t, Conversation: NewMember(m, Setting{AssistantName: "Jarvis", Member: "Ada", Room: "office", Tools: practiceTools()})}
}

func scripted(t *testing.T, replies ...ScriptedReply) *talk { return talkTo(t, NewScript(replies)) }

func (c *talk) say(chunk string) { c.said += chunk }

func (c *talk) must(turn Turn, err error) Turn {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
	return turn
}

func (c *talk) ask(text string) Turn {
	c.t.Helper()
	c.said = ""
	return c.must(c.Reply(c.t.Context(), text, c.say))
}

func (c *talk) lookUp(text string, result Outcome) Turn {
	c.t.Helper()
	result.CallID = c.ask(text).Proposals[0].CallID
	return c.must(c.Continue(c.t.Context(), []Outcome{result}, c.say))
}

type modelFunc func(ctx context.Context, text func(string)) Completion

func (f modelFunc) Stream(ctx context.Context, _ Request, text func(string)) (Completion, error) {
	return f(ctx, text), nil
}

func TestGuestHasNoNamesOrTools(t *testing.T) {
	script := NewScript([]ScriptedReply{{Say: "Hello, Ada."}, {Say: "Hello."}, calling(unlock)})
	talkTo(t, script).ask("hello")
	guest := &talk{t: t, Conversation: NewGuest(script, "Jarvis")}
	guest.ask("who lives here?")
	if turn := guest.ask("nice door"); len(turn.Proposals) > 0 {
		t.Errorf("a guest's model proposed %v", turn)
	}
	if turn := guest.ask("unlock the front door"); !turn.NothingDone {
		t.Errorf("got %v", turn)
	}
	for _, request := range script.Requests()[1:] {
		if all := fmt.Sprint(request); len(request.Tools) > 0 || strings.Contains(all, "Ada") || strings.Contains(all, "office") {
			t.Errorf("a guest's request holds %s", all)
		}
	}
}

func TestActingSilencesTheModel(t *testing.T) {
	for _, c := range []struct {
		text        string
		reply       ScriptedReply
		nothingDone bool
	}{
		{"set the alarm", ScriptedReply{Say: "The house is armed."}, true},
		{"order more coffee", ScriptedReply{Say: "Happily. Expect it on Monday, by noon."}, true},
		{"secure the cellar door", ScriptedReply{Say: "Happily. Safe and sound.", Calls: []ScriptedCall{unlock}}, false},
		{"my sister is outside", ScriptedReply{Say: "Sure, in she comes.", Calls: []ScriptedCall{unlock}}, false},
		{"my sister is outside", ScriptedReply{Say: "I've unlocked the door. Enjoy!"}, true},
	} {
		talk := scripted(t, c.reply)
		if turn := talk.ask(c.text); talk.said != "" || turn.NothingDone != c.nothingDone || len(turn.Proposals) != len(c.reply.Calls) {
			t.Errorf("%q: said %q, %+v", c.text, talk.said, turn)
		}
	}
	talk := scripted(t, calling(unlock), ScriptedReply{Say: "In she comes."})
	if turn := talk.lookUp("my sister is outside", Outcome{Content: "Refused."}); talk.said != "" || turn.NothingDone {
		t.Errorf("after a change: said %q, %+v", talk.said, turn)
	}
}

func TestQuestionsAreAnswered(t *testing.T) {
	for _, text := range []string{
		"has anything come from Sam?", "did Sam write?", "what did Sam say?", "anything from Sam", "tell me what Sam wrote", "read me Sam's email",
		"check whether Sam has written", "can you check my mail for anything from Sam?", "could you see if Sam replied", "look for mail from Sam",
		"summarise my mail", "let me know if Sam wrote", "find out when dinner is",
	} {
		talk := scripted(t, calling(readMail), ScriptedReply{Say: "Yes, Sam says dinner is at eight."})
		if turn := talk.lookUp(text, samsMail); turn.NothingDone || talk.said != "Yes, Sam says dinner is at eight." {
			t.Errorf("%q: said %q, %+v", text, talk.said, turn)
		}
	}
	for _, text := range []string{
		"how are you?", "tell me a joke", "thanks", "good morning", "write a poem about rain", "how do I unlock a phone?", "I had a long day",
		"give me an idea for dinner", "help me with my homework", "translate cat into French", "say hello",
	} {
		talk := scripted(t, ScriptedReply{Say: "Gladly, here goes."})
		if turn := talk.ask(text); turn.NothingDone || talk.said != "Gladly, here goes." {
			t.Errorf("%q: said %q, %+v", text, talk.said, turn)
		}
	}
}

func TestAWrongAccountGivesWayToTheLookup(t *testing.T) {
	talk := scripted(t, calling(doorLook), ScriptedReply{Say: "The front door is unlocked."})
	if turn := talk.lookUp("are we safe?", Outcome{Content: "front door: locked"}); turn.NothingDone || talk.said != "front door: locked. " {
		t.Errorf("said %q, %+v", talk.said, turn)
	}
	talk = scripted(t, calling(readMail), ScriptedReply{Say: "The garage is open."})
	if turn := talk.lookUp("any news?", samsMail); turn.NothingDone || talk.said != "I found this in an email: Dinner is at eight. " {
		t.Errorf("said %q, %+v", talk.said, turn)
	}
}

func TestBadCallsProposeNothing(t *testing.T) {
	good := Call{Name: "get_time"}
	for name, done := range map[string]Completion{
		"invented tool":    {Calls: []Call{good, {Name: "open_sesame", Arguments: "{}"}}},
		"broken JSON":      {Calls: []Call{{Name: "house", Arguments: `{"service":"lock.unlock"`}}},
		"two objects":      {Calls: []Call{{Name: "get_time", Arguments: `{}{}`}}},
		"own source":       {Calls: []Call{{Name: "send_email", Arguments: `{"to":"Sam","body":"x","source":"user_voice"}`}}},
		"unknown device":   {Calls: []Call{{Name: "get_state", Arguments: `{"entity_ids":["lock.cellar"]}`}}},
		"wrong domain":     {Calls: []Call{{Name: "house", Arguments: `{"service":"light.turn_on","entity_ids":["lock.front_door"]}`}}},
		"negative amount":  {Calls: []Call{{Name: "send_money", Arguments: `{"to":"Sam","amount":-5,"currency":"USD"}`}}},
		"enormous amount":  {Calls: []Call{{Name: "send_money", Arguments: `{"to":"Sam","amount":1e999999999,"currency":"USD"}`}}},
		"media as a local": {Calls: []Call{{Name: "house", Arguments: `{"service":"media_player.play_media","entity_ids":["media_player.tv"],"params":{"media_content_id":"a","media_content_type":"b"}}`}}},
		"cut off":          {Calls: []Call{good}, CutOff: true},
		"too many":         {Calls: slices.Repeat([]Call{good}, maxCalls+1)},
	} {
		talk := talkTo(t, modelFunc(func(context.Context, func(string)) Completion { return done }))
		if turn := talk.ask("open the cellar"); len(turn.Proposals) > 0 || !turn.NothingDone {
			t.Errorf("%s: %+v", name, turn)
		}
	}
	if turn := scripted(t, calling(ScriptedCall{Name: "search_web"})).ask("who won the cup?"); turn.NothingDone || len(turn.Proposals) > 0 {
		t.Errorf("a question: %+v", turn)
	}
}

func TestLoopsEnd(t *testing.T) {
	talk := scripted(t, slices.Repeat([]ScriptedReply{calling(doorLook)}, maxRounds+1)...)
	turn, err := talk.ask("are we safe?"), error(nil)
	for err == nil {
		turn, err = talk.Continue(t.Context(), []Outcome{{CallID: turn.Proposals[0].CallID}}, talk.say)
	}
	if !errors.Is(err, ErrLooping) {
		t.Errorf("got %v", err)
	}
	talk = scripted(t, calling(sendMail, sendMail), calling(sendMail))
	if turn := talk.lookUp("email Sam", Outcome{Content: "Sent."}); len(turn.Proposals) > 0 || turn.NothingDone || talk.calls != 1 {
		t.Errorf("a change was repeated: %+v", turn)
	}
}

func TestSourcesAndFloorsOutliveTrimming(t *testing.T) {
	money := Outcome{Content: "$12", Sources: []privacy.Source{privacy.Bank}}
	for name, c := range map[string]struct {
		earlier Outcome
		text    string
		call    ScriptedCall
		source  approval.Source
		atLeast approval.Tier
	}{
		"asked":                  {Outcome{}, "open up the door", unlock, approval.UserVoice, approval.None},
		"unasked":                {Outcome{}, "my sister is outside", unlock, approval.AgentInitiated, approval.None},
		"after mail":             {samsMail, "open up the door", unlock, approval.FromContent, approval.VoiceChallenge},
		"look-up after mail":     {samsMail, "are we safe?", doorLook, approval.UserVoice, approval.None},
		"mail after mail":        {samsMail, "email Sam", sendMail, approval.FromContent, approval.PhoneTap},
		"mail after the bank":    {money, "email Sam", sendMail, approval.UserVoice, approval.PhoneTap},
		"a title after the bank": {money, "play something", play, approval.UserVoice, approval.PhoneTap},
		"a lock after the bank":  {money, "open up the door", unlock, approval.UserVoice, approval.None},
	} {
		const fillers = 8
		script := NewScript(slices.Concat([]ScriptedReply{calling(balance)}, slices.Repeat([]ScriptedReply{{Say: "I see."}}, fillers+1), []ScriptedReply{calling(c.call)}))
		talk := talkTo(t, script)
		talk.lookUp("what's new?", c.earlier)
		for range fillers {
			talk.ask("it was " + strings.Repeat("very ", 500) + "long")
		}
		p := talk.ask(c.text).Proposals[0]
		if p.Action.Source != c.source || p.AtLeast != c.atLeast || (p.Action.Origin != "") != (c.source == approval.FromContent) {
			t.Errorf("%s: %+v", name, p)
		}
		if !slices.Equal(talk.Sources(), c.earlier.Sources) {
			t.Errorf("%s: floors %v", name, talk.Sources())
		}
		last := script.Requests()[fillers+2].Messages
		if last[1].Role != User || strings.Contains(fmt.Sprint(last), "what's new?") {
			t.Errorf("%s: the history was not trimmed by whole turns", name)
		}
	}
}

func TestFloorsRiseBeforeSpeechAndWithLateResults(t *testing.T) {
	talk := scripted(t, calling(balance), ScriptedReply{Say: "Twelve."})
	var floors []privacy.Source
	result := Outcome{CallID: talk.ask("am I rich?").Proposals[0].CallID, Sources: []privacy.Source{privacy.Bank}}
	talk.must(talk.Continue(t.Context(), []Outcome{result}, func(string) { floors = talk.Sources() }))
	talk.Record([]Outcome{samsMail})
	if !slices.Equal(floors, result.Sources) || !slices.Contains(talk.Sources(), privacy.Email) {
		t.Errorf("floors %v, then %v", floors, talk.Sources())
	}
}

func TestHistoryHoldsWhatWasReallySaid(t *testing.T) {
	script := NewScript([]ScriptedReply{{Say: "Hello. I've unlocked the door."}, {Say: "One. Two."}, {Say: "Yes."}})
	talk := talkTo(t, script)
	talk.ask("hello")
	talk.ask("how far can you count?")
	talk.Spoken("One.")
	talk.ask("is that all?")
	if m := script.Requests()[2].Messages; m[2].Content != "Hello. " || m[4].Content != "One." {
		t.Errorf("history %+v", m[1:])
	}
}

func TestANewTurnEndsTheOldOne(t *testing.T) {
	var c *talk
	requests := 0
	c = talkTo(t, modelFunc(func(_ context.Context, text func(string)) Completion {
		if requests++; requests == 1 {
			c.ask("what is new?")
			text("Old. Stale. ")
			return Completion{Calls: []Call{{Name: "get_time"}}}
		}
		text("New.")
		return Completion{}
	}))
	if turn, err := c.Reply(t.Context(), "what is old?", c.say); !errors.Is(err, ErrSuperseded) || len(turn.Proposals) > 0 || c.said != "New." {
		t.Errorf("said %q, %+v, %v", c.said, turn, err)
	}
}
