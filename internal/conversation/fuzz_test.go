package conversation

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

func FuzzSpeech(f *testing.F) {
	for _, text := range []string{falseClaims[0], ordinaryChat[0], "<think>a</think> Well, I've unlocked it. Bye", "Hi. <tool_call>{}"} {
		f.Add(text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		var chunks []string
		for chunk := range slices.Chunk([]rune(text), int(size)+1) {
			chunks = append(chunks, string(chunk))
		}
		whole, claimed := spoken(evidence{}, strings.Join(chunks, ""))
		if split, also := spoken(evidence{}, chunks...); !slices.Equal(whole, split) || claimed != also {
			t.Errorf("%q: whole %q, split %q", text, whole, split)
		}
	})
}

func FuzzToolArguments(f *testing.F) {
	known := func(string) bool { return false }
	box := Toolbox(house.Practice, Options{KnownPayee: known, KnownContact: known})
	for i := range box {
		f.Add(uint8(i), `{"service":"light.turn_on","entity_ids":["light.hall"],"params":{"brightness_pct":40}}`)
		f.Add(uint8(i), `{"to":"Sam","amount":50.25,"currency":"USD"}`)
	}
	f.Fuzz(func(t *testing.T, tool uint8, arguments string) {
		call, err := validate(box, Call{Name: box[int(tool)%len(box)].Name, Arguments: arguments})
		if err != nil {
			return
		}
		if a := call.action; a.KnownCounterparty || a.Source == approval.UserVoice || a.Amount != nil && !a.Amount.IsPositive() {
			t.Errorf("%s gave %+v", arguments, a)
		}
		for _, id := range call.action.TargetIDs() {
			if _, ok := house.Practice().Entity(id); !ok {
				t.Errorf("%s reaches %s", arguments, id)
			}
		}
	})
}

type cannedStream string

func (s cannedStream) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(s)))}, nil
}

func FuzzStream(f *testing.F) {
	f.Add(delta(`"content":"Hello"`) + piece(0, "a", "one", "{") + piece(0, "", "", "}") + ending("tool_calls") + "data: [DONE]\n\n")
	f.Add(piece(-1, "a", "one", "{}") + piece(1<<30, "b", "two", "{}") + ending("stop"))
	f.Fuzz(func(t *testing.T, stream string) {
		var heard strings.Builder
		client := NewClientVia(&http.Client{Transport: cannedStream(stream)}, "http://localhost/v1", "m", "")
		done, err := client.Stream(t.Context(), Request{}, func(text string) { heard.WriteString(text) })
		if !utf8.ValidString(heard.String()) || err != nil && len(done.Calls) > 0 || len(done.Calls) > strings.Count(stream, "{") {
			t.Errorf("%q streamed %q, and gave %+v, %v", stream, &heard, done, err)
		}
	})
}
