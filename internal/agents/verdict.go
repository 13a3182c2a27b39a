package agents

import (
	"slices"
	"strings"
)

// LeaveItToTheUser tells an agent what to do about a call that no signature can allow.
const LeaveItToTheUser = "Do not try another way: if it is needed, ask your user to do it"

// With adds the concerns of another part of the same call, so that a rule for one part does not decide for the rest.
func (v Verdict) With(other Verdict) Verdict {
	for concern := range strings.FieldsSeq(other.Concern + " " + other.Also) {
		if concern != v.Concern && !slices.Contains(strings.Fields(v.Also), concern) {
			v.Also = strings.TrimSpace(v.Also + " " + concern)
		}
	}
	return v
}
