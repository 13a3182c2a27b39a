package privacy

import (
	"fmt"
	"slices"
	"strings"
)

// A Level says how private a text is.
type Level uint8

// The levels, from least to most private.
const (
	Public    Level = iota // the weather, a bus fare
	Personal               // who wrote, the calendar, a phone number or e-mail address
	Sensitive              // balances, health, legal matters, a street address
	Secret                 // codes, passwords, keys; card, account and identity numbers
)

var levelNames = []string{"public", "personal", "sensitive", "secret"}

func (l Level) String() string { return nameOf(levelNames, l) }

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name, in any letter case.
func (l *Level) UnmarshalText(text []byte) error { return parseName("level", levelNames, text, l) }

// A Room says who else can hear.
type Room uint8

// The rooms. The zero value assumes that someone may be listening.
const (
	Unknown Room = iota
	Alone
	Others
)

var roomNames = []string{"unknown", "alone", "others"}

func (r Room) String() string { return nameOf(roomNames, r) }

// MarshalText writes the room's name.
func (r Room) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a room's name, in any letter case.
func (r *Room) UnmarshalText(text []byte) error { return parseName("room", roomNames, text, r) }

// An Audience is whoever would hear a reply, judged for the person it is meant for.
type Audience struct {
	Room       Room
	Headphones bool // only the addressee hears, whatever the room
	Discreet   bool // treat the room as occupied by strangers
	// SharesPersonal says that the others are members whom the addressee lets hear what is merely personal.
	SharesPersonal bool
}

// MayHear reports whether text of this level may be spoken.
func (a Audience) MayHear(l Level) bool {
	switch {
	case a.Headphones:
		return true
	case a.Discreet:
		return l == Public
	case a.Room == Alone:
		return true
	case a.Room == Unknown, a.Room == Others && a.SharesPersonal:
		return l <= Personal
	}
	return l == Public
}

func nameOf[T ~uint8](names []string, value T) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("invalid(%d)", uint8(value))
}

func parseName[T ~uint8](what string, names []string, text []byte, into *T) error {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("unknown %s %.40q: use one of %s", what, text, strings.Join(names, ", "))
	}
	*into = T(i)
	return nil
}
