package proxy

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/judge"
)

// A lateGate allows each held call at the worst moment: just as it is given up.
type lateGate struct{ withdrawn chan agents.Call }

func (lateGate) ask(ctx context.Context, _ agents.Call, verdict agents.Verdict) agents.Answer {
	if verdict.Ruling == agents.Hold {
		<-ctx.Done()
	}
	return agents.Answer{Proceed: true}
}

func (g lateGate) withdraw(call agents.Call) { g.withdrawn <- call }

func newWatch(t *testing.T) *watch {
	folder := t.TempDir()
	return &watch{server: "notes", folder: folder, place: judge.PlaceOf(folder), hints: map[string]hints{}}
}

func newRelay(t *testing.T, g gate) (r *relay, client, server *bytes.Buffer) {
	client, server = new(bytes.Buffer), new(bytes.Buffer)
	if g == nil {
		g = &daemon{socket: filepath.Join(t.TempDir(), "none")}
	}
	return &relay{gate: g, watch: newWatch(t), client: client, server: server, waiting: map[string]waitingCall{}}, client, server
}

func TestOtherTrafficPassesByteForByte(t *testing.T) {
	traffic := `{ "id" : 123456789012345678901234567890, "method":"initialize","params":{"x":1.0e2}}` + "\r\n\n" +
		toolCall(`"\u0061"`, "list_notes", `{ "tag" : "<é>" }`) +
		`{"id":"s","result":{"text":"cut \ud83d","a":1,"A":2}}` + "\n" +
		`[{"id":1,"method":"ping"},{"method":"x/unknown"}]` + "\n" +
		`{"method":"notifications/cancelled","params":{"requestId":"a"}}`
	r, client, server := newRelay(t, nil)
	r.fromClient(t.Context(), strings.NewReader(traffic))
	if server.String() != traffic || client.Len() > 0 {
		t.Errorf("the server got:\n%s\nthe client got:\n%s", server, client)
	}
	traffic = "Listening \xff\n" + strings.Repeat("x", longestMessage+1<<20) + "\n" + traffic
	if r.fromServer(strings.NewReader(traffic)); client.String() != traffic || r.watch.origin != unchecked {
		t.Errorf("the client got %d of %d bytes, with origin %q", client.Len(), len(traffic), r.watch.origin)
	}
}

func TestNoBadLineIsForwardedAndTheNextIsRead(t *testing.T) {
	const ping = `{"id":8,"method":"ping"}` + "\n"
	lines := []string{`{"id":7,"method":"ping"}` + strings.Repeat(" ", longestMessage+1<<20) + erase}
	for _, bad := range badLines {
		lines = append(lines, bad.line)
	}
	for _, line := range lines {
		r, client, server := newRelay(t, nil)
		r.fromClient(t.Context(), strings.NewReader(line+"\n"+ping))
		if strings.TrimLeft(server.String(), "\n") != ping || !strings.Contains(client.String(), "-32600") {
			t.Errorf("%.80s: the server got %.80q and the client %q", line, server, client)
		}
	}
}

func TestACallGivenUpNeverRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := lateGate{make(chan agents.Call, mostWaiting+1)}
		r, client, server := newRelay(t, g)
		const cancel = `{"method":"notifications/cancelled","params":{"requestId":"\u0061"}}` + "\n"
		for _, line := range []string{toolCall(`"a"`, "erase", "{}"), toolCall(`"a"`, "list", "{}"), cancel} {
			r.handle(t.Context(), []byte(line))
		}
		synctest.Wait()
		if len(g.withdrawn) != 1 || !strings.Contains(client.String(), errIDInUse.Error()) {
			t.Errorf("%d withdrawn; the client got %s", len(g.withdrawn), client)
		}
		for id := range mostWaiting + 1 {
			r.handle(t.Context(), []byte(toolCall(fmt.Sprint(id), "erase", "{}")))
		}
		r.close()
		if server.String() != cancel || len(g.withdrawn) != mostWaiting+1 || strings.Count(client.String(), errTooMany.Error()) != 1 {
			t.Errorf("%d withdrawn; the server got %s and the client %s", len(g.withdrawn), server, client)
		}
	})
}

func TestServersAreNamedWithoutTheirSecrets(t *testing.T) {
	for command, want := range map[string]string{
		"npx -y @acme/server-notes@1.2 /data": "acme/server-notes",
		"uvx mcp-server-fetch":                "mcp-server-fetch",
		"uvx --token hunter2 notes":           "uvx",
		"/opt/bin/notes hunter2":              "notes",
		"node":                                "node",
	} {
		if got := nameOf(strings.Fields(command)); got != want {
			t.Errorf("%s: %s", command, got)
		}
	}
}
