package proxy

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	invalidRequest = -32600
	refusedRead    = -31001 // outside the range that JSON-RPC and MCP reserve
	mostRejections = 1000   // for one line
)

type object = map[string]any

// refusal answers a call that may not run. For a tool it is a result, since clients show those to the model.
func refusal(m message, reason string) []byte {
	if m.method == readResource {
		return encode(failure(m.id, refusedRead, reason))
	}
	return encode(object{"jsonrpc": "2.0", "id": m.id, "result": object{
		"resultType": "complete", "isError": true, "content": []object{{"type": "text", "text": reason}},
	}})
}

// rejection answers a line that was not forwarded, by id where one can be made out, so that the client does not wait.
func rejection(line []byte, cause error) (replies []byte) {
	reason := "Sotto did not forward this: " + cause.Error() + "."
	ids, batch := requestIDs(line)
	if len(ids) == 0 {
		return encode(failure(jsontext.Value("null"), invalidRequest, reason))
	}
	var failures []object
	for _, id := range ids {
		failures = append(failures, failure(id, invalidRequest, reason))
	}
	if batch {
		return encode(failures)
	}
	for _, f := range failures {
		replies = append(replies, encode(f)...)
	}
	return replies
}

// requestIDs reads as far as it can. A response's id is left out, since it is the server's and may equal one of the client's.
func requestIDs(line []byte) (ids []jsontext.Value, batch bool) {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(line), halfPairs, jsontext.AllowDuplicateNames(true))
	depth := 1
	if batch = tokens.PeekKind() == '['; batch {
		depth = 2
	}
	var id jsontext.Value
	request := false
	for len(ids) < mostRejections {
		token, err := tokens.ReadToken()
		if err != nil || tokens.StackDepth() < depth {
			if request && isID(id) {
				ids = append(ids, id)
			}
			if id, request = nil, false; err != nil {
				break
			}
		}
		if kind, n := tokens.StackIndex(tokens.StackDepth()); tokens.StackDepth() == depth && kind == '{' && n%2 == 1 {
			key := fold(token.String())
			request = request || key == "method"
			if value, _ := tokens.ReadValue(); key == "id" {
				id = value.Clone()
			}
		}
	}
	return ids, batch
}

func failure(id jsontext.Value, code int, reason string) object {
	return object{"jsonrpc": "2.0", "id": id, "error": object{"code": code, "message": reason}}
}

func encode(reply any) []byte {
	line, _ := json.Marshal(reply, halfPairs, json.Deterministic(true)) // every part is known to be encodable
	return append(line, '\n')
}
