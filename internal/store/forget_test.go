package store

import (
	"errors"
	"testing"
)

func TestANameIsErasedAsAWholeWord(t *testing.T) {
	members := []Member{{Name: "Ann"}, {Name: "Ann Marie"}, {Name: "Anns"}, {Name: "Zoë O’Neil"}}
	for _, c := range []struct{ name, text, want string }{
		{"Ann", "Add_Ann_to_the_household", "Add_(forgotten)_to_the_household"},
		{"Ann", "ANN's room, ann", "(forgotten)'s room, (forgotten)"},
		{"Ann", "Annex_and_Joann", "Annex_and_Joann"},
		{"Ann", "Ann_Marie_and_Anns_and_Ann", "Ann_Marie_and_Anns_and_(forgotten)"},
		{"Ann Marie", "light.ann_maries_lamp_of_Ann", "light.(forgotten)_lamp_of_Ann"},
		{"Zoë O’Neil", Phrase("Forget Zoë O’Neil for good"), "Forget_(forgotten)_for_good"},
		{"Forgotten", "Forgotten and (forgotten)", "(forgotten) and (forgotten)"},
	} {
		if got := newEraser(c.name, members).from(c.text); got != c.want {
			t.Errorf("%s from %q: %q", c.name, c.text, got)
		}
	}
}

func TestARedactionHidesNoTampering(t *testing.T) {
	for _, statement := range []string{
		`UPDATE ledger SET sealed = (SELECT sealed FROM ledger WHERE id = 2) WHERE id = 1`,
		`UPDATE ledger SET sealed = substr(sealed, 1, 40) WHERE id = 1`,
		`UPDATE ledger SET sealed = unhex(hex(substr(sealed, 1, 40)) || hex(substr((SELECT sealed FROM ledger WHERE id = 2), 41))) WHERE id = 1`,
		`DELETE FROM ledger WHERE id = 2`,
	} {
		s, _ := fresh(t)
		entry := Entry{Time: noon, Kind: KindRevoked, Member: "Ada", Type: "a_key_of_Ben"}
		must(s.AppendAll(t.Context(), entry, entry))
		check(s.ForgetMember(t.Context(), "Ada"))
		check(s.ForgetMember(t.Context(), "Ben"))
		must(s.VerifyLedger(t.Context()))
		if e := must(s.Entries(t.Context(), 1))[0]; e.Member != Forgotten || e.Type != "a_key_of_"+Forgotten {
			t.Fatalf("%+v", e)
		}
		execute(t, s, statement)
		check(s.ForgetMember(t.Context(), "key")) // redacts once more
		if _, err := s.VerifyLedger(t.Context()); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", statement, err)
		}
	}
}

func TestAnIncidentKeepsWordsAsLongAsATranscript(t *testing.T) {
	s, _ := fresh(t)
	path := must(s.WriteIncident(t.Context(), Incident{Time: noon, Snapshot: []byte{1}, Refusals: []Refusal{{Member: "Ada", Asked: "a"}, {Asked: "b"}}}))
	expect := func(words string) {
		t.Helper()
		if i := must(s.ReadIncident(path)); i.Refusals[0].Asked+i.Refusals[1].Asked != words || len(i.Snapshot) != 1 {
			t.Errorf("%+v, want the words %q", i, words)
		}
	}
	check(s.Prune(t.Context(), noon.Add(Retention-day)))
	expect("ab")
	check(s.EraseTranscripts(t.Context(), "ada"))
	expect("b")
	check(s.Prune(t.Context(), noon.Add(Retention+day)))
	expect("")
}
