package main

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func FuzzRows(f *testing.F) {
	f.Add("{\"id\":1e400,\"text\":\"a\"}\r\n\n{\"id\":[\"\\n\"]}\nnonsense")
	f.Fuzz(func(t *testing.T, input string) {
		var out bytes.Buffer
		input = "\n" + input // so that no byte order mark changes the encoding
		err := eachRow(&console{json: true, in: strings.NewReader(input), out: &out}, func(text string) (fields, string, error) { return fields{"text": text}, "", nil })
		rows, bad := 0, false
		for line := range strings.Lines(input) {
			if strings.TrimSpace(line) != "" {
				rows++
			}
		}
		for line := range bytes.Lines(out.Bytes()) {
			var answer map[string]json.RawMessage
			if json.Unmarshal(line, &answer) != nil || answer["id"] == nil || (answer["error"] == nil) == (answer["text"] == nil) {
				t.Errorf("%q is answered %s", input, line)
			}
			rows, bad = rows-1, bad || answer["error"] != nil
		}
		if rows != 0 || bad != (err != nil) {
			t.Errorf("%q is answered %s, %v", input, &out, err)
		}
	})
}
