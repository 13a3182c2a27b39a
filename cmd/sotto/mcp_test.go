package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const notesServerArgument = "serve-test-notes"

// The test program doubles as an MCP server over the files in its folder.
func init() {
	if len(os.Args) != 2 || os.Args[1] != notesServerArgument {
		return
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	for name, do := range map[string]func(path string) ([]byte, error){
		"read_note":   os.ReadFile,
		"get_issue":   os.ReadFile,
		"delete_note": func(path string) ([]byte, error) { return []byte("deleted"), os.Remove(path) },
	} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]string) (*mcp.CallToolResult, any, error) {
			text, err := do(in["path"])
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}, nil, err
		})
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
	os.Exit(0)
}

func TestMCPWrapGatesARealServer(t *testing.T) {
	h := newHousehold(t, "", "SOTTO_MODELS=", "SOTTO_CACHE="+t.TempDir())
	h.run("device", "--key", "key.pem", "keygen")
	h.run("enroll", "ada", "--owner", "--key", "key.pem")
	wrap := h.command("mcp", "wrap", "--name", "notes", "--", "sotto", notesServerArgument)
	wrap.Dir, wrap.Stderr = t.TempDir(), t.Output()
	for _, name := range []string{"a.txt", "b.txt", "c.txt", ".env"} {
		check(t, os.WriteFile(filepath.Join(wrap.Dir, name), []byte("milk"), 0o600))
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: wrap}, nil)
	check(t, err)
	defer session.Close()
	if listed, err := session.ListTools(t.Context(), nil); err != nil || len(listed.Tools) != 3 {
		t.Fatalf("tools: %v, %v", listed, err)
	}

	call := func(ctx context.Context, tool, path string) <-chan string {
		outcome := make(chan string, 1)
		go func() {
			result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: fields{"path": path}})
			if err != nil {
				outcome <- "failed: " + err.Error()
				return
			}
			outcome <- map[bool]string{true: "refused: ", false: "ran: "}[result.IsError] + result.Content[0].(*mcp.TextContent).Text
		}()
		return outcome
	}
	want := func(outcome <-chan string, start, part string) {
		t.Helper()
		select {
		case got := <-outcome:
			if !strings.HasPrefix(got, start) || !strings.Contains(got, part) {
				t.Fatalf("got %q, want %s and %q", got, start, part)
			}
		case <-time.After(20 * time.Second):
			t.Fatalf("no answer, want %s", start)
		}
	}
	waiting := func() string {
		out, err := h.command("--json", "device", "--key", "key.pem", "waiting").Output()
		check(t, err)
		return string(out)
	}
	held := func(part string) (id string) {
		t.Helper()
		var shown string
		h.until("a call is held", func() bool { shown = waiting(); return shown != "" })
		var request struct{ ID string }
		if check(t, json.Unmarshal([]byte(shown), &request)); !strings.Contains(shown, part) {
			t.Fatalf("no %q in %s", part, shown)
		}
		return request.ID
	}
	ctx := t.Context()

	want(call(ctx, "read_note", "a.txt"), "ran", "milk")
	want(call(ctx, "delete_note", "a.txt"), "refused", "sotto serve")
	want(call(ctx, "read_note", ".env"), "refused", "sotto serve")
	if _, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: "file://" + wrap.Dir + "/.env"}); err == nil || !strings.Contains(err.Error(), "Sotto") {
		t.Errorf("a protected resource: %v", err)
	}

	h.serve()
	want(call(ctx, "delete_note", filepath.Join(h.dir, "config.yaml")), "refused", "Sotto")
	deleting := call(ctx, "delete_note", "a.txt")
	id := held("a.txt")
	want(call(ctx, "read_note", "a.txt"), "ran", "milk")
	h.run("device", "--key", "key.pem", "allow", id)
	want(deleting, "ran", "deleted")

	deleting = call(ctx, "delete_note", "b.txt")
	h.run("device", "deny", held("b.txt"))
	want(deleting, "refused", "")

	impatient, cancel := context.WithCancel(ctx)
	deleting = call(impatient, "delete_note", "c.txt")
	held("c.txt")
	cancel()
	want(deleting, "failed", "cancel")
	h.until("the call is withdrawn", func() bool { return waiting() == "" })

	want(call(ctx, "get_issue", "b.txt"), "ran", "milk")
	want(call(ctx, "read_note", "c.txt"), "ran", "milk")
	reading := call(ctx, "get_issue", "c.txt")
	h.run("device", "--key", "key.pem", "allow", held("an issue or a comment"))
	want(reading, "ran", "milk")
	h.run("ledger", "verify")
}

func TestMCPWrapEndsAsItsServerDoes(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		signal syscall.Signal
		want   string
	}{
		"end of input":     {`echo up; cat; exit 3`, 0, "exit status 3"},
		"a handled signal": {`trap "exit 4" TERM; sleep 60 & echo up; wait`, syscall.SIGTERM, "exit status 4"},
		"a fatal signal":   {`echo up; exec sleep 60`, syscall.SIGTERM, "signal: terminated"},
		"a killed proxy":   {`sleep 60 & echo up; wait`, syscall.SIGKILL, "signal: killed"},
	} {
		t.Run(name, func(t *testing.T) {
			wrap := newHousehold(t, "").command("mcp", "wrap", "--", "sh", "-c", "echo log >&2; "+c.script)
			var log strings.Builder
			wrap.Stderr, wrap.WaitDelay = &log, 10*time.Second
			in, err := wrap.StdinPipe()
			check(t, err)
			out, err := wrap.StdoutPipe()
			check(t, err)
			check(t, wrap.Start())
			if line, _ := bufio.NewReader(out).ReadString('\n'); line != "up\n" {
				t.Errorf("it said %q", line)
			}
			if c.signal == 0 {
				check(t, in.Close())
			} else {
				check(t, wrap.Process.Signal(c.signal))
			}
			_, _ = io.Copy(io.Discard, out)
			// Wait lasts until WaitDelay if any process that shares the log is left.
			began := time.Now()
			if err := wrap.Wait(); err == nil || err.Error() != c.want || log.String() != "log\n" || time.Since(began) >= wrap.WaitDelay {
				t.Errorf("%v after %v, with the log %q", err, time.Since(began), &log)
			}
		})
	}
}
