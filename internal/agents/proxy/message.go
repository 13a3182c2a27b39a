package proxy

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	longestMessage = 16 << 20
	deepestMessage = 64

	callTool     = "tools/call"
	readResource = "resources/read"
	cancelled    = "notifications/cancelled"
)

// The grounds for not forwarding a line. None repeats any of it.
var (
	errTooLong   = errors.New("the message is longer than 16 MiB")
	errTooDeep   = errors.New("the message is more than 64 levels deep")
	errMalformed = errors.New("the line is not one JSON-RPC message in UTF-8")
	errAmbiguous = errors.New("a key is repeated, or a key or method is spelled so that servers may differ over it")
	errBatched   = errors.New("a batch may not hold tools/call or resources/read: send each by itself")
	errNoID      = errors.New("tools/call and resources/read need a string or a number as their id")
	errNoTarget  = errors.New("tools/call needs a name and an object of arguments, and resources/read a uri")
)

// A message is what the proxy needs to know of one from the client.
type message struct {
	id        jsontext.Value // as it was written
	method    string
	target    string // the tool or the resource
	arguments jsontext.Value
	cancels   jsontext.Value
}

func (m message) gated() bool { return m.method == callTool || m.method == readResource }

// Half a surrogate pair is legal JSON, and JavaScript writes it when it cuts a string short.
var halfPairs = jsontext.AllowInvalidUTF8(true)

// parse reads a line from the client. It accepts only what every server reads the same way,
// so the line itself can be forwarded. A gated message is always alone.
func parse(line []byte) ([]message, error) {
	if len(bytes.TrimRight(line, "\r\n")) > longestMessage {
		return nil, errTooLong
	}
	line = bytes.Trim(line, " \t\r\n")
	if len(line) == 0 {
		return nil, nil
	}
	// Python's servers end a line at a carriage return, where JSON sees only a space.
	if bytes.ContainsAny(line, "\r\n") || !utf8.Valid(line) {
		return nil, errMalformed
	}
	if err := checkSyntax(line); err != nil {
		return nil, err
	}
	batch := line[0] == '['
	values := []jsontext.Value{line}
	if batch && json.Unmarshal(line, &values, halfPairs) != nil {
		return nil, errMalformed
	}
	var messages []message
	for _, value := range values {
		m, err := parseOne(value)
		if err != nil {
			return nil, err
		}
		if batch && m.gated() {
			return nil, errBatched
		}
		if m.gated() || m.cancels != nil {
			messages = append(messages, m)
		}
	}
	return messages, nil
}

func checkSyntax(line []byte) error {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(line), halfPairs)
	for {
		switch _, err := tokens.ReadToken(); {
		case errors.Is(err, jsontext.ErrDuplicateName):
			return errAmbiguous
		case err != nil:
			return errMalformed
		case tokens.StackDepth() > deepestMessage:
			return errTooDeep
		case tokens.StackDepth() > 0:
			continue
		}
		if _, err := tokens.ReadToken(); !errors.Is(err, io.EOF) {
			return errMalformed
		}
		return nil
	}
}

func parseOne(value jsontext.Value) (m message, err error) {
	envelope, err := members(value, "id", "method", "params")
	if err != nil {
		return m, err
	}
	m.id = envelope["id"]
	if method, has := envelope["method"]; has && (method.Kind() != '"' || json.Unmarshal(method, &m.method, halfPairs) != nil) {
		return m, errMalformed
	}
	if resembles(m.method, callTool, readResource) {
		return m, errAmbiguous
	}
	if m.method == cancelled {
		params, _ := members(envelope["params"])
		m.cancels = params["requestId"]
	}
	if !m.gated() {
		return m, nil
	}
	if !isID(m.id) {
		return m, errNoID
	}
	if !value.IsValid() { // the judge would see a half pair as another character than the server does
		return m, errMalformed
	}
	return m, m.readTarget(envelope["params"])
}

func (m *message) readTarget(value jsontext.Value) error {
	params, err := members(value, "name", "arguments", "uri")
	if err != nil {
		return err
	}
	target := params["uri"]
	if m.method == callTool {
		target = params["name"]
	}
	if json.Unmarshal(target, &m.target) != nil || m.target == "" || strings.ContainsFunc(m.target, unicode.IsControl) {
		return errNoTarget
	}
	if m.arguments = params["arguments"]; m.arguments == nil || m.arguments.Kind() == 'n' {
		m.arguments = jsontext.Value("{}")
	}
	arguments, err := members(m.arguments)
	if err != nil {
		return errNoTarget
	}
	seen := map[string]bool{}
	for key := range arguments {
		// One letter is let be: -c and -C are different options to a tool like grep.
		if key = fold(key); seen[key] && len(key) > 1 {
			return errAmbiguous
		}
		seen[key] = true
	}
	return nil
}

// members opens an object, in which the keys that matter must be spelled exactly.
func members(value jsontext.Value, exact ...string) (object map[string]jsontext.Value, err error) {
	if value.Kind() != '{' || json.Unmarshal(value, &object, halfPairs) != nil {
		return nil, errMalformed
	}
	for key := range object {
		if resembles(key, exact...) {
			return nil, errAmbiguous
		}
	}
	return object, nil
}

// resembles reports whether a lenient server could take text for one of the names, though it is none of them.
func resembles(text string, names ...string) bool {
	return !slices.Contains(names, text) && slices.Contains(names, fold(text))
}

// fold reads a name as the most lenient servers do: Go's ignore case, and C's stop at a zero byte.
func fold(name string) string {
	name, _, _ = strings.Cut(name, "\x00")
	return strings.ToLower(strings.ToUpper(strings.TrimSpace(name)))
}

func isID(id jsontext.Value) bool { return id.Kind() == '"' || id.Kind() == '0' }

// idKey is the same for each spelling of a string. Numbers stay as written, since they may not fit a float.
func idKey(id jsontext.Value) string {
	var text string
	if json.Unmarshal(id, &text) == nil {
		return `"` + text
	}
	return string(id)
}
