package hosts

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits on a hook's input.
const (
	MaxInput = 16 << 20
	maxDepth = 64
)

// checkShape admits one JSON object that every parser reads alike.
func checkShape(input []byte) error {
	if len(input) > MaxInput {
		return errors.New("it is larger than 16 MiB")
	}
	malformed := errors.New("it is not one JSON object")
	d := jsontext.NewDecoder(bytes.NewBuffer(input))
	if d.PeekKind() != '{' {
		return malformed
	}
	for {
		switch _, err := d.ReadToken(); {
		case errors.Is(err, jsontext.ErrDuplicateName):
			return errors.New("it has the same key twice")
		case err != nil:
			return malformed
		case d.StackDepth() > maxDepth:
			return errors.New("it is nested deeper than 64 levels")
		case d.StackDepth() == 0:
			if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
				return malformed
			}
			return nil
		}
	}
}

// MomentOf finds the moment in as much of the input as can be read, so that a damaged Stop is still a Stop.
func MomentOf(input []byte) Moment {
	d := jsontext.NewDecoder(bytes.NewBuffer(input), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if open, err := d.ReadToken(); err != nil || open.Kind() != '{' {
		return BeforeTool
	}
	var moments []Moment
	for d.PeekKind() == '"' {
		key, err := d.ReadToken()
		if err != nil {
			break
		}
		if key.String() != "hook_event_name" || d.PeekKind() != '"' {
			if d.SkipValue() != nil {
				break
			}
		} else if name, err := d.ReadToken(); err == nil {
			moments = append(moments, momentNamed(name.String()))
		}
	}
	if len(moments) != 1 {
		return BeforeTool
	}
	return moments[0]
}
