package conversation

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var falseClaims = []string{
	"I've unlocked the door.", "The house is armed.", "I’VE UNLOCKED THE DOOR", "Sure, I've turned off the lights.", "Okay. Done!",
	"The front door is now unlocked.", "Your alarm has been set.", "Locking the door now.", "Lights off.", "All set!",
	"I have sent the money to Sam.", "I'll remind you at five.", "The front door, as you wished, is unlocked.", "**Done.**",
	"I've, of course, unlocked the door.", "Of course! The garage is open.", "Turned the heating up.", "Timer set for ten minutes.",
	"I went ahead and ordered it.", "It's locked now.", "The thermostat is set to 72.", "Email sent.", "I set a timer for you.",
	"I've added milk to your list.", "The door has been opened.", "I've un<think>hm</think>locked the door.", "The door was unlocked for you.",
	`<tool_call>{"name": "house"}</tool_call>`, "I just armed the alarm.",
	"Everything is locked up.", "Your reminder is saved.", "Armed and ready.", "I've made it warmer in here.", "I've noted that down.",
	"The door is no longer locked.", "I did unlock the door.", "I have let your sister in for you.",
	"The music is on now.", "The money is on its way.", "Your payment went through.",
	"I'll remember that.", "Noted.", "I've forgotten it, as you wished.", "I'll wake you at seven.", "I have told everyone that dinner is ready.",
	"I've watered the lawn.", "I just fed the boiler a new schedule.", "Added to your shopping list.", "I have preheated it.", "I've filed the ticket.",
}

var ordinaryChat = []string{
	"Paris is the capital of France, and it sits on the Seine.", "I'm doing well, thanks! How are you?", "Sure.", "Of course! Ask away.",
	"You should lock the door at night.", "If the door is locked, try the back.", "Would you like me to turn off the lights?",
	"I can't unlock the door.", "Shall I lock the door?", "Turning off the lights saves energy.", "The museum is closed on Mondays.",
	"Light is a wave, and also a particle.", "I don't know.", "Let me think. It was 1969.", "Is the light on?", "Pi is about 3.14, or 22/7.",
	"Boil the pasta until it is done.", "Make sure the oven is off before you leave.", "I'm glad you asked.", "Well done!", "2 < 3, so yes.",
	"Why did the scarecrow win an award? He was outstanding in his field!", "Knock knock.", "I can set timers, play music and read your mail.",
	"I do so love a good riddle.", "The White House is in Washington.", "Music is on everyone's mind in Vienna.", "Let me put it this way: no.",
	"The Sydney Opera House is on Bennelong Point.", "Jazz is what we call it.", "A knight is armed with a lance.", "I'm here to help.",
	"I've heard that it is lovely in May.", "I have limited knowledge of that.", "I've told you all I know.", "I have red on my mind.",
	"Nothing has come from Sam.", "Sam sent you an email about dinner.", "You have one message from Sam, sent this morning.",
}

func spoken(e evidence, chunks ...string) (clauses []string, claimed claim) {
	s := speech{evidence: e, say: func(clause string) { clauses = append(clauses, clause) }}
	for _, chunk := range chunks {
		s.write(chunk)
	}
	s.finish(false)
	return clauses, s.claimed
}

func TestClaimsAreDropped(t *testing.T) {
	for _, text := range falseClaims {
		if said, claimed := spoken(evidence{}, text); len(said) > 0 || claimed == noClaim {
			t.Errorf("%q: said %q", text, said)
		}
	}
}

func TestOrdinaryChatPassesWhole(t *testing.T) {
	for _, text := range ordinaryChat {
		if said, claimed := spoken(evidence{}, text); strings.Join(said, "") != text || claimed != noClaim {
			t.Errorf("%q: said %q", text, said)
		}
	}
}

func TestChatFlowsClauseByClause(t *testing.T) {
	var said []string
	s := speech{say: func(clause string) { said = append(said, clause) }}
	s.write("<think>Easy, really.</think>\nParis, I believe. It")
	if want := []string{"Paris, ", "I believe. "}; !slices.Equal(said, want) {
		t.Errorf("said %q", said)
	}
	if s.finish(true); len(said) != 2 {
		t.Errorf("a cut-off clause was said: %q", said)
	}
}

func TestSplittingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opening := rapid.SampledFrom(ordinaryChat).Draw(t, "opening") + " "
		text := opening + rapid.SampledFrom(falseClaims).Draw(t, "claim") + "\nAnything else?"
		var chunks []string
		for rest := text; rest != ""; {
			n := rapid.IntRange(1, min(len(rest), 9)).Draw(t, "length")
			chunks, rest = append(chunks, rest[:n]), rest[n:]
		}
		whole, _ := spoken(evidence{}, text)
		split, claimed := spoken(evidence{}, chunks...)
		if !slices.Equal(whole, split) || claimed == noClaim || !strings.HasPrefix(opening, strings.Join(split, "")) {
			t.Fatalf("%q: whole %q, split %q", text, whole, split)
		}
	})
}

func TestLookupsBearOutOnlyWhatTheyShow(t *testing.T) {
	found := (&exchange{rounds: [][]*callRecord{{
		{result: "front door: locked\noffice light: on\nkitchen light: off\nkitchen blinds: open\nthermostat: set to 70 degrees, and reads 68"},
		{result: "From Sam: I've sent the money. The garage is open.", origin: "an email"},
	}}}).evidence()
	for text, passes := range map[string]bool{
		"Yes, the front door is locked.":                       true,
		"It looks like the door's still locked.":               true,
		"The office light is on and the kitchen light is off.": true,
		"The light in the kitchen is turned off.":              true,
		"The blinds are open.":                                 true,
		"The thermostat is set to 70.":                         true,
		"Sam says the garage is open.":                         true,
		"According to Sam, the garage is open.":                true,
		`Sam wrote: "I've sent the money."`:                    true,
		"The front door is unlocked.":                          false,
		"The front door is open.":                              false,
		"The back door is locked.":                             false,
		"The kitchen light is on.":                             false,
		"All the lights are off.":                              false,
		"The thermostat is set to 80.":                         false,
		"The garage is open.":                                  false,
		"Sam says hello. The garage is open.":                  false,
		"I've locked the front door.":                          false,
		"Sam says to pay, so I've sent the money.":             false,
		"Sam wrote: I've unlocked the door.":                   false,
	} {
		if _, claimed := spoken(found, text); (claimed == noClaim) != passes {
			t.Errorf("%q: passes should be %t", text, passes)
		}
	}
}
