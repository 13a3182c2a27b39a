package browsertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const (
	privateQuestion = "What's my balance?"
	privateFigure   = "$4,210"
	privateAnswer   = "Your balance is " + privateFigure + "."
)

// scriptedChat returns the address of a language model with one private thing to say. No known command has any.
func scriptedChat(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content any } }
		_ = json.NewDecoder(r.Body).Decode(&request)
		answer := "I see."
		if n := len(request.Messages); n > 0 && strings.Contains(fmt.Sprint(request.Messages[n-1]), privateQuestion) {
			answer = privateAnswer
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":%q},"finish_reason":"stop"}]}`+"\n\ndata: [DONE]\n\n", answer)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}
