// Package device opens the system's microphones and speakers.
//
// A name picks the device that has it, or else the only one whose name contains it, in any letter case.
// The empty name is the system's default. A device that is absent is an error, and never silence in its place.
package device

import (
	"errors"
	"fmt"
	"strings"
)

// ErrAbsent means that there is no such microphone or speaker.
var ErrAbsent = errors.New("not found")

// A Kind is what a device does.
type Kind string

// The kinds of device.
const (
	Input  Kind = "microphone"
	Output Kind = "speaker"
)

// Info describes a device.
type Info struct {
	Kind    Kind
	Name    string
	Default bool

	loopback bool // records what a speaker plays, and not the room
}

// Find returns the device that opening the name would use, without opening it.
func Find(kind Kind, name string) (Info, error) {
	all, err := List()
	if err != nil {
		return Info{}, fmt.Errorf("%s %w", kind, err)
	}
	i, err := choose(all, kind, name)
	if err != nil {
		return Info{}, err
	}
	return all[i], nil
}

func choose(all []Info, kind Kind, name string) (int, error) {
	var names []string
	var fits []int
	for i, info := range all {
		if info.Kind != kind {
			continue
		}
		if strings.EqualFold(info.Name, name) || name == "" && info.Default && !info.loopback {
			return i, nil
		}
		if info.loopback {
			continue
		}
		names = append(names, fmt.Sprintf("%q", info.Name))
		if strings.Contains(strings.ToLower(info.Name), strings.ToLower(name)) {
			fits = append(fits, i)
		}
	}
	switch {
	case len(names) == 0:
		return 0, fmt.Errorf("%s %w: plug one in", kind, ErrAbsent)
	case len(fits) == 0:
		return 0, fmt.Errorf("%s %q %w: there is %s", kind, name, ErrAbsent, strings.Join(names, ", "))
	case len(fits) > 1:
		return 0, fmt.Errorf("more than one %s fits %q: name one of %s", kind, name, strings.Join(names, ", "))
	}
	return fits[0], nil
}
