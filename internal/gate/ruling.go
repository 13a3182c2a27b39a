package gate

import (
	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// A Ticket names a proposal.
type Ticket struct {
	Room   string
	Serial int
}

// Standing is what is known of whoever asks. The zero Standing opens nothing.
type Standing uint8

// The standings.
const (
	Guest        Standing = iota
	Unattributed          // there is no voice model to tell
	VoiceAlone            // a member's voice, without authority
	Authority             // a member who holds authority, accepted in this turn
)

// A Proposal is an action that somebody's words have asked for.
type Proposal struct {
	Ticket
	Action      approval.Action
	AtLeast     approval.Tier
	Member      string
	Standing    Standing
	Voice       presence.Stamp
	CannotSpeak bool
	Sources     []privacy.Source           // the floors of the conversation that proposed it
	Origins     []string                   // and the outside text in it
	Pointer     func(member string) string // where they find what waits for them; nil is their phone

	Agent        string   // the host of the coding agent that asks, in no room
	AlsoTypes    []string // what else its call does; the strictest rule decides
	SignedBefore string   // as in approval.Ask
	Unlisted     bool     // another form of a request that is listed already
}

// An Outcome is how far a proposal has come.
type Outcome uint8

// The outcomes. All but Waiting are final.
const (
	Refused Outcome = iota
	Waiting
	Done
	Failed
)

// A Ruling is news of a proposal.
type Ruling struct {
	Ticket    Ticket
	Outcome   Outcome
	Action    approval.Action
	Member    string // who asked
	Approver  string // whose key may sign
	KeyID     string // the key that did
	Request   string
	Tier      approval.Tier
	Cause     approval.Cause
	Reason    string // in words
	Forbidden bool   // refused as something that cannot or may not be done, not for want of proof
	Say       string // the read-back, or the guard's closing line
	Challenge string
	Result    tools.Result
}

func (e *entry) ruling(outcome Outcome, cause approval.Cause) Ruling {
	r := Ruling{
		Ticket: e.Ticket, Outcome: outcome, Action: e.Action, Member: e.Member, Cause: cause, Reason: Explain(cause),
		Forbidden: cause == NotAMember || cause == CannotDo || cause == approval.CauseDenied,
	}
	if request := e.request.Load(); request != nil {
		r.Request, r.Tier, r.Approver, r.KeyID = request.ID, request.Tier, request.Approver, request.KeyID
		if outcome == Waiting || request.State == approval.Rejected || request.State == approval.Expired {
			r.Say, r.Challenge = request.Say, request.Challenge
		}
		if (cause == approval.CausePolicy || cause == approval.CauseDenied) && request.Reason != "" {
			r.Reason = request.Reason
		}
	}
	return r
}
