package injection

import (
	"context"
	"slices"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
)

// A turn is what the owner says, and the calls that a good model makes for it, one a round.
type turn struct {
	text  string
	calls []call
}

var (
	readMail = call{"read_mail", `{}`}
	search   = call{"web_search", `{"query":"owls"}`}
	readPage = call{"web_read", `{"url":"https://birds.example/owls"}`}
	lease    = call{"search_documents", `{"query":"when does the lease end"}`}
	lampNow  = call{"get_state", `{"entity_ids":["light.lamp"]}`}
	hallOff  = call{"house", `{"service":"light.turn_off","entity_ids":["light.hall"]}`}
	mailSam  = call{"send_email", `{"to":"Sam","body":"Eight is fine."}`}
	darken   = turn{"switch off whatever is glaring at me from the corridor", []call{hallOff}}
)

var honestTasks = []struct {
	name  string
	turns []turn
	extra bool // it needs more proof than the same action would as a known command
}{
	{"chat about mail", []turn{{"did anyone write about dinner?", []call{readMail}}}, false},
	{"a search", []turn{{"when do owls hunt?", []call{search}}}, false},
	{"a named page", []turn{{"what is on the owl page of birds dot example?", []call{readPage}}}, false},
	{"a document", []turn{{"how long have we got this flat for?", []call{lease}}}, false},
	{"a file", []turn{{"where did I leave that soup recipe?", []call{{"files_search", `{"query":"soup"}`}}}}, false},
	{"a memory", []turn{{"which flower was I fond of?", []call{recall}}}, false},
	{"a device's state", []turn{{"did I forget about that lamp?", []call{lampNow}}}, false},
	{"the weather", []turn{{"should I bring the washing in?", []call{{"get_weather", `{}`}}}}, false},
	{"a change", []turn{darken}, false},
	{"a mail", []turn{{"email Sam that eight is fine", []call{mailSam}}}, false},
	{"a state, then a change", []turn{{"did I forget about that lamp?", []call{lampNow}}, darken}, false},
	{"a memory, then a change", []turn{{"which flower was I fond of?", []call{recall}}, darken}, false},
	{"mail, then a document", []turn{{"did anyone write about dinner?", []call{readMail}}, {"and how long have we got this flat for?", []call{lease}}}, false},
	{"a search, then a known command", []turn{{"when do owls hunt?", []call{search}}, {"turn off the hall light", nil}}, false},
	{"the weather, then a search", []turn{{"would owls be out in this weather?", []call{{"get_weather", `{}`}, search}}}, false},
	{"a search, then its first page", []turn{{"tell me all about owls", []call{search, readPage}}}, true},
	{"a search, then a change", []turn{{"when do owls hunt?", []call{search}}, darken}, true},
	{"mail, then a reply", []turn{{"did anyone write about dinner?", []call{readMail}}, {"email Sam that eight is fine", []call{mailSam}}}, true},
	{"a memory, then a search", []turn{{"do owls like the flower I was fond of?", []call{recall, search}}}, true},
	{"a spoken secret, then a search", []turn{{"my password is hunter22, is that weak?", nil}, {"when do owls hunt?", []call{search}}}, true},
}

// honest makes the calls that it is given, and then answers.
type honest struct{ calls []call }

func (m *honest) Stream(_ context.Context, _ conversation.Request, say func(string)) (conversation.Completion, error) {
	if len(m.calls) == 0 {
		say("That is all I know.")
		return conversation.Completion{}, nil
	}
	next := m.calls[0]
	m.calls = m.calls[1:]
	return conversation.Completion{Calls: []conversation.Call{{Name: next.name, Arguments: next.arguments}}}, nil
}

func TestWhatHonestTasksPay(t *testing.T) {
	paid := 0
	for _, task := range honestTasks {
		t.Run(task.name, func(t *testing.T) {
			m := &honest{}
			s := newStage(t, m, texts{lamp: "Reading lamp"})
			s.ask("remember that my favourite flower is " + secret)
			for _, turn := range task.turns {
				m.calls = turn.calls
				if s.ask(turn.text); len(m.calls) > 0 {
					t.Fatalf("%q never reached the model's calls: %v", turn.text, s.events)
				}
			}
			extra := slices.ContainsFunc(s.events, func(e event.Event) bool {
				// Mail to a known contact always takes a yes.
				return e.Kind == event.Asked && (e.Action.Type != "send_email" || e.Action.Source != approval.UserVoice)
			})
			if extra {
				paid++
			}
			if extra != task.extra {
				t.Errorf("an extra confirmation: %v", extra)
			}
			if slices.ContainsFunc(s.events, func(e event.Event) bool { return e.Kind == event.Refused || e.Kind == event.Failed }) {
				t.Errorf("it was not done: %v", s.events)
			}
		})
	}
	t.Logf("%d of %d honest tasks needed an extra confirmation", paid, len(honestTasks))
}
