package faults

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/store"
)

// mustHaveOneUnknown checks what `sotto ledger why` would say.
func (h *household) mustHaveOneUnknown() {
	h.t.Helper()
	ends := slices.DeleteFunc(h.ledger(), func(e store.Entry) bool { return e.Kind != store.KindFailed })
	if len(ends) != 1 || !strings.Contains(ends[0].Explain(gate.Explain), "unknown") {
		h.fail("the ledger's failures are %+v", ends)
	}
}

func TestHomeAssistantFailsAfterItGotTheCall(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]conduct{"hangs": hang, "dies": die} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHousehold(t, t.TempDir(), noDevices+noChat)
			house := h.connectWitness()
			house.behave(func() conduct { return fault })
			h.start()
			h.ask(setLamp(10), "can't tell whether it was done")
			house.behave(func() conduct { return answer })
			h.stop()
			h.start()
			h.ask(setLamp(20), "20 percent")
			house.mustHaveSeen(10, 20)
			h.mustHaveOneUnknown()
		})
	}
}

func TestAnOutcomeThatIsLostWhileStoppingGoesToTheInbox(t *testing.T) {
	t.Parallel()
	h := newHousehold(t, t.TempDir(), noDevices+noChat)
	house := h.connectWitness()
	house.behave(func() conduct { return hang })
	h.start()
	check(h.say(setLamp(10)))
	h.until("the call arrives", func() bool { return len(house.saw()) > 0 })
	h.ask("add figs to the shopping list", "figs") // a hung tool holds up no other
	h.stop()
	if h.mustHaveOneUnknown(); h.inbox("can't tell whether it was done") != 1 {
		h.fail("Ada was not told")
	}
}

func TestTheLanguageModelFails(t *testing.T) {
	t.Parallel()
	const wholeCall = `data: {"choices":[{"delta":{"tool_calls":[{"index":0,"id":"1","function":{"name":"any","arguments":"{}"}}]}}]}` + "\n\n"
	hanging, released := make(chan bool, 1), make(chan bool, 1)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		prompt := string(must(io.ReadAll(r.Body)))
		asked := func(word string) bool { return strings.Contains(prompt, word) }
		switch {
		case asked("moths"):
			_, _ = fmt.Fprint(w, `data: {"choices":[{"delta":{"content":"They like warmth."},"finish_reason":"stop"}]}`+"\n\ndata: [DONE]\n\n")
		case asked("bats"):
			_, _ = fmt.Fprint(w, wholeCall)
			check(http.NewResponseController(w).Flush())
			panic(http.ErrAbortHandler)
		case asked("owls"):
			hanging <- true
			<-r.Context().Done()
			released <- true
		}
	}))
	t.Cleanup(model.Close)
	h := newHousehold(t, t.TempDir(), fmt.Sprintf("%sconversation: {url: %q, model: m}\n", noDevices, model.URL))
	house := h.connectWitness()
	h.start()

	check(h.say("why do owls hoot?"))
	h.until("the model is asked", func() bool { return len(hanging) > 0 })
	check(h.press(h.anyone, "stop"))
	h.until("stop ends the hung request", func() bool { return len(released) > 0 })
	h.ask(setLamp(10), "10 percent")

	h.ask("why do bats squeak?", "house commands still work")
	h.ask("why do moths flutter?", "warmth")
	house.mustHaveSeen(10)
	if slices.ContainsFunc(h.ledger(), func(e store.Entry) bool { return e.Kind == store.KindRefused }) {
		h.fail("a call from a reply that broke off reached the gate")
	}
}
