package conversation

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
)

const privateWords = "my pin is 4821"

var privateRequest = Request{Messages: []Message{{Role: User, Content: privateWords}}}

func serve(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := NewClient(server.URL, "small", "key\n")
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func delta(fields string) string { return `data: {"choices":[{"delta":{` + fields + "}}]}\n\n" }

func ending(reason string) string {
	return `data: {"choices":[{"delta":{},"finish_reason":"` + reason + "\"}]}\n\n" + "data: {\"choices\":[]}\n\ndata: [DONE]\n\n"
}

func piece(index int, id, name, arguments string) string {
	return delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"id":%q,"function":{"name":%q,"arguments":%q}}]`, index, id, name, arguments))
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestClientJoinsStreams(t *testing.T) {
	hello := delta(`"content":"Hel"`) + ": ping\n\n" + delta(`"content":"lo."`)
	for name, c := range map[string]struct {
		body, text string
		want       Completion
	}{
		"text":     {hello + ending("stop"), "Hello.", Completion{}},
		"CRLF":     {strings.ReplaceAll(hello+ending("stop"), "\n", "\r\n"), "Hello.", Completion{}},
		"thoughts": {delta(`"reasoning_content":"hm"`) + delta(`"reasoning":"hm"`) + hello + ending("stop"), "Hello.", Completion{}},
		"cut off":  {hello + ending("length"), "Hello.", Completion{CutOff: true}},
		"calls in pieces": {
			piece(0, "a", "one", `{"x"`) + piece(1, "b", "two", `{`) + piece(0, "", "", `:1}`) + hello + piece(1, "", "", `}`) + ending("tool_calls"),
			"", Completion{Calls: []Call{{"a", "one", `{"x":1}`}, {"b", "two", `{}`}}},
		},
		"calls all numbered 0": {
			piece(0, "a", "one", `{}`) + piece(0, "b", "two", `{}`) + ending("stop"),
			"", Completion{Calls: []Call{{"a", "one", `{}`}, {"b", "two", `{}`}}},
		},
	} {
		var text string
		got, err := serve(t, answering(200, c.body)).Stream(t.Context(), privateRequest, func(s string) { text += s })
		if err != nil || text != c.text || got.CutOff != c.want.CutOff || !slices.Equal(got.Calls, c.want.Calls) {
			t.Errorf("%s: %q, %+v, %v", name, text, got, err)
		}
	}
}

func TestClientSendsTheProtocol(t *testing.T) {
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got := r.URL.Path + " " + r.Header.Get("Authorization") + " " + string(body)
		for _, want := range []string{
			"/v1/chat/completions Bearer key ", `"model":"small"`, `"stream":true`, `"enable_thinking":false`, `"reasoning_effort":"none"`,
			`"tool_call_id":"c1"`, `"arguments":"{}"`, `"parameters":{"type":"object"}`,
		} {
			if !strings.Contains(got, want) {
				t.Errorf("%s is not in %s", want, got)
			}
		}
		_, _ = io.WriteString(w, ending("stop"))
	})
	_, err := client.Stream(t.Context(), Request{
		Messages: []Message{{Role: Assistant, Calls: []Call{{"c1", "get_time", "{}"}}}, {Role: ToolResult, CallID: "c1", Content: "noon"}},
		Tools:    []Definition{{Name: "get_time", Parameters: json.RawMessage(`{"type":"object"}`)}},
	}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
}

func TestClientFailuresQuoteNothing(t *testing.T) {
	refusal := `{"error":{"message":"` + privateWords + `"}}`
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    error
	}{
		"400":             {answering(400, refusal), ErrUnavailable},
		"401":             {answering(401, refusal), ErrUnavailable},
		"500 as text":     {answering(500, privateWords), ErrUnavailable},
		"503":             {answering(503, refusal), ErrLoading},
		"a web page":      {answering(200, "<p>"+privateWords), ErrUnavailable},
		"error in stream": {answering(200, delta(`"content":"a"`)+"data: "+refusal+"\n\n"), ErrUnavailable},
		"broken JSON":     {answering(200, "data: {"+privateWords+"\n\n"), ErrUnavailable},
		"no ending":       {answering(200, piece(0, "a", "one", "{}")), ErrUnavailable},
		"redirect": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/4821", http.StatusTemporaryRedirect)
		}, ErrUnavailable},
		"long text":      {answering(200, strings.Repeat(delta(`"content":"`+strings.Repeat("a", 1<<16)+`"`), 17)+ending("stop")), ErrTooLong},
		"long arguments": {answering(200, piece(0, "a", "one", strings.Repeat("a", maxReplyBytes))+ending("stop")), ErrTooLong},
		"endless line":   {answering(200, strings.Repeat("a", maxStreamBytes+1)), ErrTooLong},
	} {
		done, err := serve(t, c.handler).Stream(t.Context(), privateRequest, func(string) {})
		if !errors.Is(err, c.want) || strings.Contains(err.Error(), "4821") || len(done.Calls) > 0 {
			t.Errorf("%s: %v, %v", name, done, err)
		}
	}
}

func TestClientGivesUpOnAStall(t *testing.T) {
	stalling := func(opening string) *Client {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, opening)
			for r.Context().Err() == nil {
				_, _ = io.WriteString(w, ": ping\n\n"+delta(""))
				_ = http.NewResponseController(w).Flush()
				time.Sleep(5 * time.Millisecond)
			}
		})
	}
	before, during := stalling(""), stalling(delta(`"content":"Well"`))
	before.firstToken, during.nextToken = 50*time.Millisecond, 50*time.Millisecond
	for _, client := range []*Client{before, during} {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		if _, err := client.Stream(ctx, privateRequest, func(string) {}); !errors.Is(err, ErrStalled) {
			t.Errorf("got %v", err)
		}
		cancel()
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := stalling(delta(`"content":"Well"`)).Stream(ctx, privateRequest, func(string) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
