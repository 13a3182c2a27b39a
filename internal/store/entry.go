package store

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sotto/sotto/internal/lazy"
)

// The kinds of ledger entry.
const (
	KindAsked      = "asked"
	KindAllowed    = "allowed"
	KindRefused    = "refused"
	KindActed      = "acted"
	KindFailed     = "failed"
	KindAuthority  = "authority"
	KindSecure     = "secure"
	KindVisitor    = "visitor"
	KindIncident   = "incident"
	KindMicrophone = "microphone"
	KindSigned     = "signed"
	KindRevoked    = "revoked"
	KindRecovery   = "recovery"
	KindEnrolled   = "enrolled"
	KindForgotten  = "forgotten"
	KindExported   = "exported"
	KindBackup     = "backup"
	KindRestored   = "restored"
)

const maxTargets = 10_000

// A code has no room for a sentence, an address or a sum of money.
var (
	codePattern = lazy.Regexp(`^[\pL\pN_.:/#+=-]*$`)
	notCode     = lazy.Regexp(`[^\pL\pN_.:/#+=-]+`)
)

// ruleCode shortens a rule's id to a code. An owner may call a rule anything, and what cannot be recorded cannot run.
func ruleCode(id string) string { return fmt.Sprintf("%.64s", notCode().ReplaceAllString(id, "_")) }

// Phrase makes a code of Sotto's own short wording of a change.
func Phrase(words string) string {
	return fmt.Sprintf("%.255s", strings.Trim(notCode().ReplaceAllString(words, "_"), "_."))
}

// An Entry is one line of the ledger. Room and Member are names; every other text is a short code.
type Entry struct {
	ID         int64     `json:"id,omitzero"` // set when read
	Time       time.Time `json:"time,omitzero"`
	Kind       string    `json:"kind,omitzero"`
	Room       string    `json:"room,omitzero"`
	Member     string    `json:"member,omitzero"`
	Request    string    `json:"request,omitzero"` // shared by the entries of one decision
	Type       string    `json:"type,omitzero"`    // of the action
	Targets    []string  `json:"targets,omitempty"`
	ActionHash []byte    `json:"action_hash,omitempty"` // read back keyed, so that guesses cannot be tested against it
	Tier       string    `json:"tier,omitzero"`
	Rule       string    `json:"rule,omitzero"`
	Source     string    `json:"source,omitzero"`
	Proof      string    `json:"proof,omitzero"`
	Cause      string    `json:"cause,omitzero"`
	Altered    bool      `json:"altered,omitzero"` // set when read: the row is not as written, and only its ID is given
}

// check never repeats a value: the one that it refuses may be somebody's words.
func (e Entry) check() error {
	switch {
	case e.Kind == "" || e.Time.IsZero():
		return errors.New("a ledger entry needs a kind and a time")
	case len(e.Targets) > maxTargets:
		return fmt.Errorf("a ledger entry has at most %d targets", maxTargets)
	case e.Room != "" && !isName(e.Room):
		return errors.New("the room of a ledger entry must be a name")
	case e.Member != "" && !isName(e.Member):
		return errors.New("the member of a ledger entry must be a name")
	}
	codes := [][2]string{
		{"kind", e.Kind}, {"request", e.Request}, {"type", e.Type}, {"tier", e.Tier},
		{"source", e.Source}, {"proof", e.Proof}, {"cause", e.Cause},
	}
	for _, target := range e.Targets {
		codes = append(codes, [2]string{"target", target})
	}
	for _, code := range codes {
		if utf8.RuneCountInString(code[1]) > 255 || !codePattern().MatchString(code[1]) {
			return fmt.Errorf("the %s of a ledger entry must be a short code, without spaces", code[0])
		}
	}
	return nil
}
