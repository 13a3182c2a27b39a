package server

import (
	"fmt"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
)

// action describes the JSON that approval.Action reads and writes by hand.
type action struct {
	Type              string            `json:"type" minLength:"1" example:"lock.unlock"`
	Targets           []approval.Target `json:"targets,omitempty" doc:"after groups and scenes are expanded"`
	Params            map[string]any    `json:"params,omitempty"`
	Amount            amount            `json:"amount,omitempty"`
	Currency          string            `json:"currency,omitempty" doc:"ISO 4217"`
	Counterparty      string            `json:"counterparty,omitempty"`
	KnownCounterparty bool              `json:"known_counterparty,omitempty"`
	Source            string            `json:"source,omitempty" enum:"user_voice,agent_initiated,from_content" doc:"by default agent_initiated, which raises the tier"`
	Origin            string            `json:"origin,omitempty" example:"an email"`
}

type amount string

func (amount) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Description: "a decimal", OneOf: []*huma.Schema{{Type: huma.TypeNumber}, {Type: huma.TypeString}}}
}

// A Voice is the host's own judgement that a voice is the request's user's.
type Voice struct {
	Score  float64        `json:"score"`
	Band   *presence.Band `json:"band,omitempty" enum:"accept,uncertain,reject" doc:"by default, where voice_cuts put the score"`
	Speech float64        `json:"speech_s,omitempty" minimum:"0" maximum:"3600" doc:"seconds of speech behind the score"`
}

// Heard is a voice with the cuts that judge it. Without one, the speaker is nobody.
type Heard struct {
	Voice *Voice        `json:"voice,omitempty"`
	Cuts  presence.Cuts `json:"voice_cuts,omitzero" required:"false"`
}

func (h Heard) stamp() (presence.Stamp, error) {
	switch {
	case h.Cuts.Reject > h.Cuts.Accept:
		return presence.Stamp{}, fmt.Errorf("%w: in voice_cuts, reject is above accept", ErrBadRequest)
	case h.Voice == nil:
		return presence.Stamp{}, nil
	case h.Voice.Band == nil && h.Cuts == presence.Cuts{}:
		return presence.Stamp{}, fmt.Errorf("%w: a voice needs a band, or voice_cuts beside it", ErrBadRequest)
	}
	stamp := presence.Stamp{Score: h.Voice.Score, Band: h.Cuts.Band(h.Voice.Score), Speech: seconds(h.Voice.Speech)}
	if h.Voice.Band != nil {
		stamp.Band = *h.Voice.Band
	}
	return stamp, nil
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// An Ask opens a request.
type Ask struct {
	Action      approval.Action `json:"action"`
	User        string          `json:"user" maxLength:"200" pattern:"^[^\\x00-\\x1f]+$" patternDescription:"a name" doc:"one of the client's own users"`
	Role        string          `json:"role,omitempty" enum:"owner,member,child,guest" default:"owner"`
	Agent       string          `json:"agent,omitempty" maxLength:"200" doc:"the agent that acts for the user"`
	Approver    string          `json:"approver,omitempty" maxLength:"200" doc:"whose key may sign; by default the user's"`
	CannotSpeak bool            `json:"cannot_speak,omitempty" doc:"no voice can be checked, so spoken tiers go to the phone"`
	Heard
	Audience
	Sources
}

// Spoken is an answer to a read-back.
type Spoken struct {
	Text        string    `json:"text" maxLength:"4000"`
	SecondVoice bool      `json:"second_voice,omitempty"`
	Began       time.Time `json:"began,omitzero" required:"false" doc:"when the speaker began; by default now"`
	Heard
}

// A Request is an action on its way to a decision.
type Request struct {
	ID        string          `json:"id"`
	State     approval.State  `json:"state" enum:"waiting,approved,rejected,expired"`
	Tier      approval.Tier   `json:"tier" enum:"none,voice,voice_challenge,phone_tap,deny" doc:"the proof wanted now"`
	Rule      string          `json:"rule"`
	Reason    string          `json:"reason" doc:"may name a payee or an amount: show it, do not say it"`
	Cause     approval.Cause  `json:"cause" doc:"why it last moved: a fixed code"`
	Say       string          `json:"say" doc:"the read-back or the next line, safe for the audience"`
	Challenge string          `json:"challenge" doc:"the one-time words, while they are wanted"`
	Expires   time.Time       `json:"expires" doc:"of the wait or, once approved, of the permit"`
	Action    approval.Action `json:"action"`
	Permit    string          `json:"permit,omitempty" doc:"while approved and not yet spent"`
	Message   []byte          `json:"message" doc:"what a key signs to approve it"`
}

func requestOf(r approval.Request, err error) (Request, error) {
	return Request{r.ID, r.State, r.Tier, r.Rule, r.Reason, r.Cause, r.Say, r.Challenge, r.Expires, r.Action, r.Permit, r.Message()}, err
}

// Spend offers a permit for the action that is about to run.
type Spend struct {
	Permit string          `json:"permit"`
	Action approval.Action `json:"action"`
}

// A NewKey is a device's key.
type NewKey struct {
	User      string `json:"user" maxLength:"200" pattern:"^[^\\x00-\\x1f]+$" patternDescription:"a name"`
	PublicKey string `json:"public_key" doc:"P-256, in PEM"`
}

// A Key is registered.
type Key struct {
	ID string `json:"key_id"`
}
