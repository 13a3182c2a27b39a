package approval

import (
	"errors"
	"time"

	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// The roles that the default policy knows.
const (
	RoleOwner  = "owner"
	RoleMember = "member"
	RoleChild  = "child"
	RoleGuest  = "guest"
)

// An Asker is who wants the action, and from where. The host vouches for all of it.
type Asker struct {
	User   string `json:"user,omitempty"`
	Role   string `json:"role,omitempty"`
	Room   string `json:"room,omitempty"`
	Agent  string `json:"agent,omitempty"`  // the agent that acts for the user
	Client string `json:"client,omitempty"` // the program that calls the guard
}

// An Ask is what Guard.Start needs to know.
type Ask struct {
	Action      Action
	Asker       Asker
	Approver    string           // whose key may sign; by default Asker.User
	AtLeast     Tier             // raises whatever the policy says
	CannotSpeak bool             // no voice check is to be had, so spoken tiers go to the phone
	Voice       presence.Stamp   // of the command
	Audience    privacy.Audience // who would hear the read-back
	Sources     []privacy.Source // tags of the private results that the action may draw on
	Pointer     string           // where the approver will find the request; by default "your phone"
	// SignedBefore is the id of a key whose earlier signature, as the host vouches, covers this action too.
	// It stands for a tap while the key is the approver's. A policy that denies still wins.
	SignedBefore string
}

// Spoken is an answer given aloud.
type Spoken struct {
	Text        string
	Voice       presence.Stamp // of the answer alone
	Began       time.Time
	SecondVoice bool
}

// A Request is an action on its way to a decision.
type Request struct {
	ID       string `json:"id"`
	Action   Action `json:"action"`
	Hash     Hash   `json:"hash"`
	Asker    Asker  `json:"asker"`
	Approver string `json:"approver,omitempty"`

	Tier   Tier   `json:"tier"`   // the proof wanted now: PhoneTap after a step up
	Rule   string `json:"rule"`   // the id of the policy's rule
	Reason string `json:"reason"` // may name a payee or an amount: for the phone, not the room or a log
	State  State  `json:"state"`
	Cause  Cause  `json:"cause"`

	Say       string `json:"say,omitempty"`       // the read-back or the next line, safe for Ask.Audience
	Challenge string `json:"challenge,omitempty"` // the one-time words, while they are wanted
	Pointer   string `json:"pointer,omitempty"`   // as in Ask

	Nonce   string    `json:"nonce"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires"` // of the wait or, once approved, of the permit

	Permit string `json:"permit,omitempty"` // while approved and not yet spent
	KeyID  string `json:"key_id,omitempty"` // the key that approved it, if one did
	Spent  bool   `json:"spent,omitempty"`
}

// A State is where a request stands. The zero State is none of them, and allows nothing.
type State uint8

// The states. An approved request can still be rejected or expire, until its permit is spent.
const (
	Waiting State = iota + 1
	Approved
	Rejected
	Expired
)

var stateNames = names{Waiting: "waiting", Approved: "approved", Rejected: "rejected", Expired: "expired"}

func (s State) String() string { return stateNames.of(uint8(s)) }

// MarshalText writes the state's name.
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a state's name.
func (s *State) UnmarshalText(text []byte) error { return stateNames.parse("state", text, (*uint8)(s)) }

// A Cause says why a request last moved. It is a fixed code, safe for logs.
type Cause string

// Why a request is at the tier that it was rated, or was approved.
const (
	CausePolicy       Cause = "policy"
	CauseYes          Cause = "yes"
	CauseChallenge    Cause = "one_time_words"
	CauseTap          Cause = "tap"
	CauseSignedBefore Cause = "signed_before"
)

// Why a request went to the phone.
const (
	CauseCannotSpeak     Cause = "cannot_speak"
	CausePrivateReadBack Cause = "private_readback"
	CauseLongReadBack    Cause = "long_readback"
	CauseTooManyAttempts Cause = "too_many_attempts"
	CauseUnclear         Cause = "unclear_answer"
	CauseWrongWords      Cause = "wrong_words"
	CauseDoubtfulVoice   Cause = "doubtful_voice"
	CauseSecondVoice     Cause = "second_voice"
	CauseEarlyAnswer     Cause = "early_answer"
)

// Why a request was rejected or expired.
const (
	CauseDenied        Cause = "denied"
	CauseNoApprover    Cause = "no_approver"
	CauseNo            Cause = "no"
	CauseCancelled     Cause = "cancelled"
	CauseVoided        Cause = "voided"
	CauseKeyRevoked    Cause = "key_revoked"
	CausePolicyChanged Cause = "policy_changed"
	CauseSilence       Cause = "silence"
	CauseNoTap         Cause = "no_tap"
	CauseUnspent       Cause = "unspent"
)

// Errors about requests.
var (
	ErrNotFound       = errors.New("no such request")
	ErrSettled        = errors.New("the request is already settled")
	ErrTooManyWaiting = errors.New("this caller already has 100 approvals waiting")
)

// A Filter picks requests. An empty field picks all.
type Filter struct{ User, Approver, Room, Client string }

func (f Filter) picks(r *Request) bool {
	fits := func(want, have string) bool { return want == "" || want == have }
	return fits(f.User, r.Asker.User) && fits(f.Approver, r.Approver) &&
		fits(f.Room, r.Asker.Room) && fits(f.Client, r.Asker.Client)
}
