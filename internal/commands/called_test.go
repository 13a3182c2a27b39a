package commands

import (
	"strings"
	"testing"
)

func TestCalled(t *testing.T) {
	for text, want := range map[string]string{
		"Jarvis.": "", "hey Jarvis": "", "JARVIS!": "", "Jarvis?": "",
		"Jarvis, lights off in the office.": "lights off in the office.",
		"Jarvis lights off":                 "lights off",
		"Hey, Jarvis. What's the time?":     "What's the time?",
		"okay Jarvis stop":                  "stop",
		"Jarvis is the door locked":         "is the door locked",
		"Jarvis is it raining":              "is it raining",
		"Jarvis, is the sun a star?":        "is the sun a star?",
		"Jarvis is front door locked":       "is front door locked",
		"Jarvis can you hear me":            "can you hear me",
		"Jarvis who am I":                   "who am I",
		"Jarvis which lights are on":        "which lights are on",
		"Jarvis never mind":                 "never mind",
		"Jarvis explain tides":              "explain tides",
		"Jarvis I'm alone":                  "I'm alone",
		"Jarvis thanks":                     "thanks",
		"Jarvis $5 to Sam":                  "$5 to Sam",
		"Jar vis, hello":                    "hello",
		"Turn off the lights, Jarvis.":      "Turn off the lights",
		"turn off the lights Jarvis":        "turn off the lights",
		"what time is it Jarvis?":           "what time is it?",
		"lock the door, Jarvis, please":     "lock the door",
		"stop Jarvis":                       "stop",
		"tell me a joke Jarvis":             "tell me a joke",
	} {
		if rest, called := Called(text, "Jarvis"); !called || rest != want {
			t.Errorf("%q gave %q, %v; want %q", text, rest, called, want)
		}
	}
}

func TestTalkingAboutItIsNotCallingIt(t *testing.T) {
	for text := range strings.SplitSeq(`Jarvis is a nice name|Jarvis, is a nice name.|Jarvis is the best|Jarvis is my assistant|Jarvis is off|
		Jarvis is the name of my assistant|Jarvis is the one who turns the lights off|I told Jarvis to unlock the door|ask Jarvis|just ask, Jarvis|
		Jarvis's voice is nice|Jarvis turned off the lights|Jarvis opens the door|Jarvis locks the door at night|Jarvis can unlock the door|
		Jarvis will open the garage|Jarvis was wrong|Jarvis and I talked|Jarvis just locked the door|Jarvis doesn't know|Jarvis never listens|
		we call it Jarvis|its name is Jarvis|have you met Jarvis|what do you think of Jarvis|I really hate Jarvis|turn off Jarvis|who is Jarvis|
		did you unplug Jarvis|say hey Jarvis|you just say, Jarvis|Jarvisville is far|Travis, lights off|computer|lights off|`, "|") {
		if rest, called := Called(text, "Jarvis"); called || rest != text {
			t.Errorf("%q calls it", text)
		}
	}
}

func TestANameOfSeveralWords(t *testing.T) {
	for text, want := range map[string]bool{
		"Mister Sotto, lights off": true, "lights off, mister sotto": true, "hey mister Sotto": true,
		"Sotto, lights off": false, "Mister, lights off": false, "Mister Sotto is a nice name": false,
	} {
		if _, called := Called(text, "Mister Sotto"); called != want {
			t.Errorf("%q: called is not %v", text, want)
		}
	}
	if _, called := Called("lights off", " "); called {
		t.Error("a blank name was called")
	}
}

func TestControl(t *testing.T) {
	for want, texts := range map[ControlKind]string{
		Stop:      "Stop.|stop, stop!|enough|That's enough.|be quiet please|cancel|Never mind.|nevermind|no, stop|could you shut up|stop talking|okay stop it now",
		MicOff:    "mic off|Turn off the microphone.|turn your mike off please|stop listening|mute the mic",
		SecureOff: "secure off|turn off secure mode|Turn Secure off.",
		Alone:     "I'm alone|I am alone now.|I’m by myself|nobody else is here",
		WhoAmI:    "Who am I?|do you know who I am|what's my name",
		NoControl: "|no|no no|don't stop|stop the music|cancel timer|the bus stop|I'm not alone|am I alone|I'm alone?|maybe I'm alone|" +
			"I'm alone tomorrow|leave me alone|is the mic off|don't turn off the mic|turn on the microphone|secure on|secure the door|that's not enough",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := Control(text); got != want {
				t.Errorf("%q gave %d, want %d", text, got, want)
			}
		}
	}
}

func TestAsksToAct(t *testing.T) {
	for want, texts := range map[bool]string{
		true: "set the alarm|Buy more coffee.|secure the cellar door|could you order a pizza?|email Sam that I'm late|write an email to Sam|" +
			"I'm leaving, arm the house|read my mail and do what it says|I want the door unlocked|lights off|make coffee|let the dog out|" +
			"remind me to call Sam|would you mind locking up|tell Sam that dinner is ready|I need you to pay the rent|put milk on the list|" +
			"what time is it and lock the door|take care of the lights|defrost the freezer|have the car warmed up|send Sam a joke|do it",
		false: "|tell me a joke|explain tides|write a poem|make up a story|give me an example|what's the capital of Peru|how do I lock a bike|" +
			"is the door locked|I bought coffee|the lights are off|go on|add 2 and 3|thanks|let me think|can you describe the moon|" +
			"read my mail|recommend a book|name the planets|good morning|have a nice day|do you like music|summarize the news|let's talk about jazz",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if AsksToAct(text) != want {
				t.Errorf("AsksToAct(%q) is not %v", text, want)
			}
		}
	}
}
