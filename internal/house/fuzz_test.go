package house

import (
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("entities:\n  - {id: light.a, name: Lamp, area: office}\n  - {id: group.g, members: [light.a, group.h]}\n  - {id: group.h, members: [light.a]}\n")
	f.Add("entities: [{id: switch.gate, aliases: [yard gate], state: 'off'}, {id: group.g, members: [group.g]}]")
	f.Fuzz(func(t *testing.T, text string) {
		h, err := Parse([]byte(text))
		if err != nil {
			return
		}
		for _, e := range h.Entities() {
			if found, ok := h.Entity(e.ID); !ok || !IsID(e.ID) || found.Name != e.Name || e.Spoken() == "" {
				t.Errorf("%q holds %+v, found as %+v", text, e, found)
			}
			reached, _ := h.Expand(e.ID)
			for _, member := range reached {
				if !IsID(member.ID) {
					t.Errorf("%q: %s expands to %+v", text, e.ID, member)
				}
			}
		}
	})
}
