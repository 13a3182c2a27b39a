package privacy

import (
	"cmp"
	"strings"
)

// DefaultPointer is where withheld text goes unless another place is named.
const DefaultPointer = "your phone"

// PointingTo returns a guard like g whose lines name another place. The empty pointer keeps g's own.
func (g *Guard) PointingTo(pointer string) *Guard {
	if pointer == "" || pointer == g.pointer {
		return g
	}
	other := *g
	other.pointer = pointer
	return &other
}

// At puts a pointer after its preposition: "on your phone", "in your inbox".
func At(pointer string) string {
	if strings.Contains(pointer, "inbox") {
		return "in " + pointer
	}
	return "on " + cmp.Or(pointer, DefaultPointer)
}
