package approval

import (
	"bytes"
	"encoding/json"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// UnmarshalJSON reads an action, and refuses whatever two readers could understand differently:
// repeated keys, unknown or miscased fields, invalid UTF-8 and unpaired surrogates.
func (a *Action) UnmarshalJSON(data []byte) error {
	switch {
	case len(data) > maxActionBytes:
		return errTooLarge
	case !utf8.Valid(data):
		return errNotUTF8
	case !json.Valid(data):
		return badAction("it is not valid JSON")
	case hasLoneSurrogate(data):
		return errNotUTF8
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	value, err := readValue(decoder, &budget{depth: -1})
	if err != nil {
		return err
	}
	read, err := actionFrom(value)
	if err == nil {
		_, err = read.Hash()
	}
	if err == nil {
		*a = read
	}
	return err
}

func readValue(decoder *json.Decoder, b *budget) (any, error) {
	if err := b.enter(); err != nil {
		return nil, err
	}
	defer b.leave()
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token {
	case json.Delim('['):
		return readList(decoder, b)
	case json.Delim('{'):
		return readObject(decoder, b)
	}
	return plain(token, &budget{})
}

func readList(decoder *json.Decoder, b *budget) (any, error) {
	list := []any{}
	for decoder.More() {
		item, err := readValue(decoder, b)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err := decoder.Token()
	return list, err
}

func readObject(decoder *json.Decoder, b *budget) (any, error) {
	object := map[string]any{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if _, repeated := object[key]; repeated {
			return nil, badAction("a key is repeated")
		}
		if object[key], err = readValue(decoder, b); err != nil {
			return nil, err
		}
	}
	_, err := decoder.Token()
	return object, err
}

// hasLoneSurrogate finds, in valid JSON, the escapes that encoding/json reads as U+FFFD.
func hasLoneSurrogate(data []byte) bool {
	escaped := func(i int) rune {
		if !bytes.HasPrefix(data[i:], []byte(`\u`)) {
			return 0
		}
		code, _ := strconv.ParseUint(string(data[i+2:i+6]), 16, 16)
		return rune(code)
	}
	for i := 0; i < len(data); i++ {
		if data[i] != '\\' {
			continue
		}
		if first := escaped(i); utf16.IsSurrogate(first) {
			if i += 6; utf16.DecodeRune(first, escaped(i)) == utf8.RuneError {
				return true
			}
		}
		i++
	}
	return false
}

func actionFrom(value any) (a Action, err error) {
	var (
		amount  any
		targets []any
	)
	source := a.Source.String()
	f := fieldsOf(value)
	take(f, "type", &a.Type)
	take(f, "targets", &targets)
	take(f, "params", &a.Params)
	take(f, "amount", &amount)
	take(f, "currency", &a.Currency)
	take(f, "counterparty", &a.Counterparty)
	take(f, "known_counterparty", &a.KnownCounterparty)
	take(f, "source", &source)
	take(f, "origin", &a.Origin)
	if err := f.finish(); err != nil {
		return a, err
	}
	if err := a.Source.UnmarshalText([]byte(source)); err != nil {
		return a, badAction("%v", err)
	}
	if amount != nil {
		text, quoted := amount.(string)
		if !quoted {
			text = string(appendValue(nil, amount))
		}
		number, err := parseDecimal(text)
		if err != nil {
			return a, badAction("its amount is not a number")
		}
		a.Amount = &number
	}
	for _, item := range targets {
		var target Target
		f := fieldsOf(item)
		take(f, "id", &target.ID)
		take(f, "name", &target.Name)
		take(f, "class", &target.Class)
		if err := f.finish(); err != nil {
			return a, err
		}
		a.Targets = append(a.Targets, target)
	}
	return a, nil
}

// jsonFields is an object whose fields are being taken out one by one.
type jsonFields struct {
	left map[string]any
	err  error
}

func fieldsOf(value any) *jsonFields {
	object, ok := value.(map[string]any)
	if !ok {
		return &jsonFields{err: badAction("an action and each of its targets must be a JSON object")}
	}
	return &jsonFields{left: object}
}

func take[T any](f *jsonFields, key string, into *T) {
	if value, ok := f.left[key].(T); ok {
		*into = value
	} else if f.left[key] != nil {
		f.err = badAction("its field %q has the wrong type", key)
	}
	delete(f.left, key)
}

func (f *jsonFields) finish() error {
	for key := range f.left {
		return badAction("it has an unknown field %.40q", key)
	}
	return f.err
}
