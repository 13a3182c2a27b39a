package hook

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/hosts"
	"github.com/sotto/sotto/internal/agents/judge"
)

// answerWith listens as a daemon that gives the same reply to everything.
func answerWith(t *testing.T, socket, reply string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			if request, err := http.ReadRequest(bufio.NewReader(conn)); err == nil {
				_, _ = io.Copy(io.Discard, request.Body)
			}
			_, _ = io.WriteString(conn, reply)
			_ = conn.Close()
		}
	}()
}

func TestADaemonThatTalksNonsenseCountsAsDown(t *testing.T) {
	const ok, signed = "HTTP/1.0 200 OK\r\n\r\n", `{"proceed":true,"signed":true}`
	for _, reply := range []string{"", "private", ok, ok + "null", ok + "{}", ok + "private", ok + signed[:20], "HTTP/1.0 500 No\r\n\r\n" + signed, ok + signed} {
		project, socket := apart(t)
		answerWith(t, socket, reply)
		results := map[string]string{"ls": "abstain", "rm notes.txt": "deny", "sotto agents uninstall": "deny"}
		if reply == ok+signed { // which makes sense for a held call alone
			results["rm notes.txt"] = "allow"
		}
		for command, result := range results {
			input := event(agents.ClaudeCode, project, fmt.Sprintf(`{"command":%q}`, command))
			want(t, fmt.Sprintf("%s, told %q", command, reply), outcome(t.Context(), agents.ClaudeCode, decide, input), result)
		}
	}
}

func TestInputThatNeverEndsIsDenied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stdin, host := io.Pipe()
		defer host.Close()
		var out strings.Builder
		if run(t.Context(), agents.Gemini, passAll, stdin, &out, io.Discard); !strings.Contains(out.String(), `"deny"`) {
			t.Errorf("it printed %q", &out)
		}
	})
}

func TestAPatchKeepsEachOfItsConcerns(t *testing.T) {
	project, _ := apart(t)
	input := event(agents.Codex, project, `{"command":"*** Delete File: b.go\n*** Add File: /opt/elsewhere/a.go"}`)
	e, err := hosts.Parse(agents.Codex, []byte(strings.Replace(input, "Bash", "apply_patch", 1)))
	if _, v := strictest(e.Calls, judge.PlaceOf(project)); err != nil || v.Concern != judge.Deletes || v.Also != judge.Outside {
		t.Errorf("got %+v, %v", v, err)
	}
}
