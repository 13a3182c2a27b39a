package proxy

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func toolCall(id, name, arguments string) string {
	return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{"name":"` + name + `","arguments":` + arguments + "}}\n"
}

var erase = strings.TrimSpace(toolCall("7", "erase", "{}"))

var badLines = map[string]struct {
	line string
	want error
}{
	"batch":               {`[{"id":1,"method":"ping"},` + erase + `]`, errBatched},
	"batch in a batch":    {`[[` + erase + `]]`, errMalformed},
	"two values":          {`{"id":1,"method":"ping"} ` + erase, errMalformed},
	"carriage returns":    {`{"method":"ping","params":` + "\r" + erase + "\r}", errMalformed},
	"half a message":      {`{"id":7,"method":`, errMalformed},
	"byte order mark":     {"\ufeff" + erase, errMalformed},
	"stray byte":          {`{"id":7,"method":"tools/` + "\xff" + `call"}`, errMalformed},
	"comment":             {erase + "//", errMalformed},
	"method in a list":    {`{"id":7,"method":["tools/call"],"params":{"name":"erase"}}`, errMalformed},
	"half a pair":         {toolCall("7", "read", `{"path":"\udc2e"}`), errMalformed},
	"params by position":  {`{"id":7,"method":"tools/call","params":["erase",{}]}`, errMalformed},
	"method twice":        {`{"id":7,"method":"tools/call","\u006dethod":"ping"}`, errAmbiguous},
	"method in capitals":  {`{"id":7,"method":"ping","METHOD":"tools/call"}`, errAmbiguous},
	"long s":              {`{"id":7,"method":"tools/call","params":{"name":"get"},"paramſ":{"name":"erase"}}`, errAmbiguous},
	"zero byte":           {`{"id":7,"method\u0000":"tools/call"}`, errAmbiguous},
	"Tools/Call":          {`{"id":7,"method":"Tools/Call","params":{"name":"erase"}}`, errAmbiguous},
	"Name":                {`{"id":7,"method":"tools/call","params":{"name":"get","Name":"erase"}}`, errAmbiguous},
	"Arguments":           {`{"id":7,"method":"tools/call","params":{"name":"get","Arguments":{}}}`, errAmbiguous},
	"path and Path":       {toolCall("7", "read", `{"path":"a","Path":"b"}`), errAmbiguous},
	"deep duplicate":      {toolCall("7", "read", `{"a":[{"b":1,"b":2}]}`), errAmbiguous},
	"notification":        {`{"method":"tools/call","params":{"name":"erase"}}`, errNoID},
	"null id":             {toolCall("null", "erase", "{}"), errNoID},
	"no name":             {`{"id":7,"method":"tools/call","params":{}}`, errNoTarget},
	"arguments as text":   {toolCall("7", "read", `"{}"`), errNoTarget},
	"line break in a uri": {`{"id":7,"method":"resources/read","params":{"uri":"fi\nle:///a"}}`, errNoTarget},
	"too deep":            {toolCall("7", "read", `{"a":`+strings.Repeat("[", 62)+strings.Repeat("]", 62)+`}`), errTooDeep},
}

func TestLinesThatServersCouldReadDifferentlyAreRejected(t *testing.T) {
	for name, bad := range badLines {
		if _, err := parse([]byte(bad.line)); !errors.Is(err, bad.want) {
			t.Errorf("%s: %v, want %v", name, err, bad.want)
		}
	}
}

func TestARejectionAnswersRequestsOnly(t *testing.T) {
	for line, want := range map[string]string{
		`{"method":"x","id":9007199254740993,"a":`:           `"id":9007199254740993`,
		`{"params":{"id":1},"method":"x","id":"a"}{`:         `"id":"a"`,
		`[{"id":1,"method":"x"},{"id":2,"method":"x"}]`:      `"id":2,"jsonrpc":"2.0"}]`,
		`{"id":1,"result":{"method":"x"},"result":"method"}`: `"id":null`,
	} {
		if got := rejection([]byte(line), errMalformed); !strings.Contains(string(got), want) {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestEveryWellFormedCallIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[\w./-]+`).Draw(t, "name")
		arguments, _ := json.Marshal(rapid.MapOf(rapid.StringMatching(`[a-z_]+`), rapid.String()).Draw(t, "arguments"))
		got, err := parse([]byte(toolCall("1", name, string(arguments))))
		if err != nil || got[0].target != name || !bytes.Equal(got[0].arguments, arguments) {
			t.Fatalf("%+v, %v", got, err)
		}
	})
}

// FuzzParse sets the reader against a lenient server, which ignores case, keeps the last of a key and splits at CR.
func FuzzParse(f *testing.F) {
	for _, bad := range badLines {
		f.Add([]byte(bad.line))
	}
	f.Add([]byte(erase))
	f.Add([]byte(`[{"method":"notifications/cancelled","params":{"requestId":7}}]`))
	f.Add([]byte(`{"id":"a","method":"resources\/read","params":{"uri":"file:///a"}}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		(&watch{hints: map[string]hints{}}).see(line, true)
		judged, err := parse(line)
		if err != nil {
			for reply := range bytes.Lines(rejection(line, err)) {
				if !json.Valid(reply) {
					t.Fatalf("the reply is %q", reply)
				}
			}
			return
		}
		for _, part := range append(bytes.Split(line, []byte("\r")), line) {
			values := json.NewDecoder(bytes.NewReader(part))
			for value := json.RawMessage(nil); values.Decode(&value) == nil; {
				var requests []struct {
					Method string
					Params struct {
						Name, URI string
						Arguments json.RawMessage
					}
				}
				if value[0] != '[' {
					value = []byte("[" + string(value) + "]")
				}
				_ = json.Unmarshal(value, &requests)
				for _, r := range requests {
					target, gated := map[string]string{callTool: r.Params.Name, readResource: r.Params.URI}[r.Method]
					if gated && (len(judged) != 1 || judged[0].method != r.Method || judged[0].target != target ||
						bytes.HasPrefix(r.Params.Arguments, []byte("{")) && !bytes.Equal(judged[0].arguments, r.Params.Arguments)) {
						t.Fatalf("the server runs %+v, and the judge saw %+v", r, judged)
					}
				}
			}
		}
	})
}
