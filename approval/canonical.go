package approval

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"
)

// MarshalJSON writes the canonical form that Hash covers: keys in byte order, no spaces, numbers as
// exact decimals and empty fields left out. RFC 8785 would not do, as it rounds large integers.
func (a Action) MarshalJSON() ([]byte, error) { return a.appendJSON(nil) }

func (a Action) appendJSON(out []byte) ([]byte, error) {
	switch {
	case a.Type == "":
		return nil, badAction("it has no type")
	case a.Source.String() == "":
		return nil, badAction("its source is unknown")
	case a.Amount != nil && !bounded(*a.Amount):
		return nil, errBadNumber
	}
	out = append(out, '{')
	if a.Amount != nil {
		out = appendField(out, "amount", a.Amount.String())
	}
	out = appendField(out, "counterparty", a.Counterparty)
	out = appendField(out, "currency", a.Currency)
	if a.KnownCounterparty {
		out = append(appendKey(out, "known_counterparty"), "true"...)
	}
	out = appendField(out, "origin", a.Origin)
	if len(a.Params) > 0 {
		params, err := plain(a.Params, &budget{})
		if err != nil {
			return nil, err
		}
		out = appendValue(appendKey(out, "params"), params)
	}
	out = appendField(out, "source", a.Source.String())
	if len(a.Targets) > 0 {
		out = appendTargets(appendKey(out, "targets"), a.Targets)
	}
	out = append(appendField(out, "type", a.Type), '}')
	switch {
	case len(out) > maxActionBytes:
		return nil, errTooLarge
	case !utf8.Valid(out):
		return nil, errNotUTF8
	}
	return out, nil
}

var errNotUTF8 = badAction("it holds text that is not valid UTF-8")

func appendTargets(out []byte, targets []Target) []byte {
	out = append(out, '[')
	for _, target := range targets {
		out = appendField(append(appendComma(out), '{'), "class", target.Class)
		out = appendField(out, "id", target.ID)
		out = append(appendField(out, "name", target.Name), '}')
	}
	return append(out, ']')
}

// appendValue writes a value that plain returned.
func appendValue(out []byte, value any) []byte {
	switch v := value.(type) {
	case bool:
		return strconv.AppendBool(out, v)
	case string:
		return appendString(out, v)
	case int:
		return strconv.AppendInt(out, int64(v), 10)
	case float64:
		return append(out, formatFloat(v)...)
	case json.Number:
		return append(out, v...)
	case []any:
		out = append(out, '[')
		for _, item := range v {
			out = appendValue(appendComma(out), item)
		}
		return append(out, ']')
	case map[string]any:
		out = append(out, '{')
		for _, key := range slices.Sorted(maps.Keys(v)) {
			out = appendValue(appendKey(out, key), v[key])
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}

func appendComma(out []byte) []byte {
	if last := out[len(out)-1]; last == '{' || last == '[' {
		return out
	}
	return append(out, ',')
}

func appendKey(out []byte, key string) []byte {
	return append(appendString(appendComma(out), key), ':')
}

func appendField(out []byte, key, text string) []byte {
	if text == "" {
		return out
	}
	return appendString(appendKey(out, key), text)
}

// appendString keeps invalid UTF-8 for the caller to refuse. encoding/json would replace it,
// and so give two texts one hash.
func appendString(out []byte, text string) []byte {
	const hexDigits = "0123456789abcdef"
	if len(out) > maxActionBytes {
		return out
	}
	out = append(out, '"')
	copied := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			out, copied = append(append(out, text[copied:i]...), '\\', c), i+1
		case c < ' ':
			out, copied = append(append(out, text[copied:i]...), '\\', 'u', '0', '0', hexDigits[c>>4], hexDigits[c&15]), i+1
		}
	}
	return append(append(out, text[copied:]...), '"')
}
