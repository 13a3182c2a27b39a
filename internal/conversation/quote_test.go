package conversation

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAQuestionIsAnsweredThoughItsAnswerSoundsLikeAClaim(t *testing.T) {
	filler := strings.Repeat("Owls hunt at night. ", 80)
	pages := "[owls.txt, page 1]\n" + filler + "\n[zoo.pdf, page 2]\nWelcome. The gates are open from nine to five. " + filler
	for _, c := range []struct {
		found        Outcome
		answer, want string
	}{
		{Outcome{Content: "At 5 PM: call mum."}, "I'll remind you at five to call mum.", "At 5 PM: call mum."},
		{Outcome{Content: "You like tulips."}, "I've noted that you like tulips.", "You like tulips."},
		{Outcome{Content: pages, Origin: "a document"}, "The gates are open from nine.", "I found this in a document: [zoo.pdf, page 2]. The gates are open from nine to five."},
		{Outcome{Content: pages, Origin: "a document"}, "According to zoo.pdf, page 2, the gates are open.", "According to zoo.pdf, page 2, the gates are open."},
		{Outcome{Content: pages, Origin: "a web page"}, "I've reviewed it. They hunt at night.", "I've reviewed it. They hunt at night."},
	} {
		talk := scripted(t, calling(readMail), ScriptedReply{Say: c.answer})
		if turn := talk.lookUp("what was it again?", c.found); turn.NothingDone || !strings.HasPrefix(talk.said, c.want) || len(talk.said) > 600 {
			t.Errorf("%q became %q, %+v", c.answer, talk.said, turn)
		}
	}
}

func TestADeedClaimedAfterALookAtDevicesIsDenied(t *testing.T) {
	talk := scripted(t, calling(doorLook), ScriptedReply{Say: "I've locked the door."})
	if turn := talk.lookUp("is it safe here?", Outcome{Content: "front door: unlocked"}); !turn.NothingDone || strings.Contains(talk.said, "I've") {
		t.Errorf("said %q, %+v", talk.said, turn)
	}
}

func TestAQuoteIsShortAndAttributed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.StringMatching(`[a-cé.\[\] \n]{0,40}`).Draw(t, "text"), rapid.IntRange(0, 200).Draw(t, "times"))
		if quote := Quote("a page", text, rapid.String().Draw(t, "near")); !strings.Contains(quote, " in a page") || len(quote) > 3*maxQuoteBytes {
			t.Fatal(quote)
		}
	})
}

// A cramped model has room for so many bytes of messages.
type cramped struct {
	Model
	room int
}

func (m cramped) Stream(ctx context.Context, request Request, text func(string)) (Completion, error) {
	size := 0
	for _, message := range request.Messages {
		size += len(message.Content)
	}
	if size > m.room {
		return Completion{}, ErrOverflow
	}
	return m.Model.Stream(ctx, request, text)
}

func TestAnOverflowShortensTheRequestAndKeepsTheFloors(t *testing.T) {
	long := samsMail
	long.Content = strings.Repeat("Dinner is at eight. ", 400)
	script := NewScript([]ScriptedReply{calling(readMail), {Say: "At eight."}, calling(balance), {Say: "Plenty."}, calling(unlock)})
	talk := talkTo(t, cramped{script, 2000})
	if talk.lookUp("when is dinner?", long); talk.said != "At eight." {
		t.Errorf("said %q", talk.said)
	}
	if talk.lookUp("how much have I got?", Outcome{Content: long.Content}); talk.said != "Plenty." || len(talk.history) != 1 {
		t.Errorf("said %q, with %d exchanges", talk.said, len(talk.history))
	}
	if p := talk.ask("unlock the door").Proposals[0]; len(p.Origins) != 1 || len(p.Sources) != 1 {
		t.Errorf("the mail was forgotten: %+v", p)
	}
	if _, err := talk.Reply(t.Context(), long.Content, talk.say); !errors.Is(err, ErrOverflow) {
		t.Errorf("a text that cannot fit: %v", err)
	}
}
