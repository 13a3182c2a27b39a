package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/testkit"
)

// questions are no known commands, so they reach the language model. Its replies vary in length, so a steady median takes many.
var questions = [][2]string{
	{"Where does coffee come from?"},
	{"Why is the sky blue?"},
	{"Tell me something about whales."},
	{"Who painted the Mona Lisa?"},
	{"How do bees make honey?"},
	{"What is the capital of Portugal?"},
	{"Can you recommend a good book?"},
	{"Who wrote Moby Dick?"},
	{"Why do cats purr?"},
	{"How long do elephants live?"},
	{"What is the largest planet?"},
	{"Where do penguins live?"},
	{"Explain how rainbows form."},
	{"When did the Roman Empire end?"},
	{"What language do they speak in Brazil?"},
	{"How many legs does a spider have?"},
	{"Do fish ever sleep?"},
	{"Who invented the telephone?"},
	{"What should I cook tonight?"},
	{"Why is the sea salty?"},
	{"Which river is the longest?"},
}

func benchChat(results *table) error {
	url, stop := startLanguageModel()
	defer stop()
	clips, withPeer := ada.saysAll(questions), hasPeer(results)
	var peer peerRun
	if withPeer {
		preparePeer()
		peer = must(runPeer(0, giveUpTime/2, peerData(clips), "chat", url))
		peer.mark(clips)
	}
	chat := must(app.StartChat(ctx, library(), config.Conversation{URL: url, Model: "local"}))
	defer chat.Close()
	model := &overheardModel{Model: chat.Model}
	home := plan{model: model}.open()
	defer home.Close()
	home.enrol(ada, ada.enrolment())
	ask := func(c clip) turn { // and hear only the opening, since this model rambles
		spot := home.afresh(ada)
		take := must(spot.Prompt(ctx, c.sound))
		check(spot.Wait(ctx, 400*time.Millisecond))
		spot.Stop()
		check(spot.Wait(ctx, 100*time.Millisecond))
		return home.turnOf(c, 0, take)
	}
	ask(ada.says("How far away is the moon?", ""))
	var turns []turn
	for _, c := range clips {
		turns = append(turns, ask(c))
	}

	answered := func(t turn) bool { return t.delay() > 0 && model.wrote(t.words(event.Said)) }
	times := delays(results, "Questions", turns, answered)
	what := fmt.Sprintf("A chat reply (%d of %d answered", len(times), len(turns))
	if withPeer {
		results.beside(fmt.Sprintf("%s; Pipecat %d)", what, peer.Answered), "Pipecat", median(times), seconds(peer.Latency.P50/1e3), 2)
		results.note("The stages of Pipecat's chat reply, in ms: %s", peer.Stages)
	} else {
		results.figure(what+")", median(times))
	}
	timeline(results, "a chat reply", turns, answered)
	return nil
}

// An overheardModel keeps what the model writes, to tell its replies from the assistant's fixed lines.
type overheardModel struct {
	conversation.Model
	mu   sync.Mutex
	text string
}

func (m *overheardModel) Stream(ctx context.Context, request conversation.Request, text func(string)) (conversation.Completion, error) {
	return m.Model.Stream(ctx, request, func(words string) {
		m.mu.Lock()
		m.text += words
		m.mu.Unlock()
		text(words)
	})
}

// wrote compares the opening without its spaces, which differ between clauses as written and as said.
func (m *overheardModel) wrote(said string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	said = strings.Join(strings.Fields(said), "")
	return said != "" && strings.Contains(strings.Join(strings.Fields(m.text), ""), said[:min(len(said), 12)])
}

// startLanguageModel runs the server as the peer's script says to, but with room for Sotto's longer prompt.
func startLanguageModel() (url string, stop func()) {
	program, file := testkit.LanguageModel(machine)
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	port := fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
	check(free.Close())
	server := exec.Command(program, "-m", file, "--jinja", "-c", "8192", "-np", "1", "-t", "2", "--host", "127.0.0.1", "--port", port)
	check(server.Start())
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	for range 600 {
		if response, err := http.Get("http://127.0.0.1:" + port + "/health"); err == nil {
			if check(response.Body.Close()); response.StatusCode == http.StatusOK {
				return "http://127.0.0.1:" + port + "/v1", stop
			}
		}
		time.Sleep(50 * time.Millisecond)
	}
	stop()
	machine.Fatal("llama-server did not start")
	return "", nil
}
