package prose

import "testing"

func TestProse(t *testing.T) {
	for i, c := range [][2]string{
		{List(nil, "and"), ""},
		{List([]string{"a"}, "and"), "a"},
		{List([]string{"a", "b"}, "or"), "a or b"},
		{List([]string{"a", "b", "c"}, "and"), "a, b and c"},
		{Capital(""), ""},
		{Capital("élan vital"), "Élan vital"},
		{Clip("café", 5, "…"), "café"},
		{Clip("café", 4, "…"), "caf…"},
		{List(Words("Room 2, Zoë's"), "and"), "room, 2, zoë and s"},
		{Letters("Web-Shop 2!"), "webshop2"},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %q, want %q", i, c[0], c[1])
		}
	}
}
