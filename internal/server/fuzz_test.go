package server

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func FuzzDepth(f *testing.F) {
	f.Add(`{"a\"[":["\\",{}]}`, uint8(61))
	f.Add(`"]]"`, uint8(65))
	f.Fuzz(func(t *testing.T, value string, around uint8) {
		body := []byte(strings.Repeat("[", int(around)) + value + strings.Repeat("]", int(around)))
		refused, depth, deepest := tooDeep(body), 0, 0
		if !json.Valid(body) {
			return
		}
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			depth += map[json.Token]int{json.Delim('['): 1, json.Delim('{'): 1, json.Delim(']'): -1, json.Delim('}'): -1}[token]
			deepest = max(deepest, depth)
		}
		if refused != (deepest > maxDepth) {
			t.Errorf("%s is %d deep, and refused is %v", body, deepest, refused)
		}
	})
}
