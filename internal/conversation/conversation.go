// Package conversation turns words into replies and proposals with a language model.
//
// The model is not trusted. It runs nothing: its tool calls become proposals, whose source is worked out here.
// Its account of what it did is not passed on. What is passed on has yet to meet the privacy check.
package conversation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/privacy"
)

const (
	maxTextBytes = 16 << 10
	maxRounds    = 4 // requests to the model in one turn
)

// A Setting is what a member's conversation knows.
type Setting struct {
	AssistantName, Member, Room string
	Tools                       []Tool
	IsPrivate                   func(text string) bool // judges the person's own words; nil finds nothing
}

// A Turn is what came of one request to the model, besides the text that was passed on.
type Turn struct {
	Proposals []Proposal
	// NothingDone asks the caller to say so: the person asked to act, or the model claimed or tried to,
	// and no valid call came. A look-up that goes wrong does not set it.
	NothingDone bool
}

// A Proposal is an action for the gate to rate.
type Proposal struct {
	CallID  string
	Action  approval.Action
	AtLeast approval.Tier
	Lookup  bool // it changes nothing, and its result belongs in Continue
	// What had entered the conversation when it was proposed.
	Sources []privacy.Source
	Origins []string
}

// An Outcome is what became of a proposal, a refusal included.
type Outcome struct {
	CallID, Content string
	Sources         []privacy.Source
	Origin          string // set when Content is outside text: "an email"
	Private         bool   // Content is the household's own, though it has no floor
}

// A Conversation belongs to one person in one room. It is safe for concurrent use, also from within say.
// A new Reply or Continue ends the one under way, which returns ErrSuperseded.
type Conversation struct {
	model     Model
	prompt    string
	tools     []Tool
	isPrivate func(string) bool

	mu        sync.Mutex
	history   history
	entered   provenance
	calls     int
	guess     *guess
	supersede context.CancelCauseFunc
}

// NewGuest starts a conversation that has no tool and knows nothing of the household.
func NewGuest(m Model, assistantName string) *Conversation {
	return &Conversation{model: m, prompt: guestPrompt(assistantName)}
}

// NewMember starts a conversation with a member who holds authority.
func NewMember(m Model, s Setting) *Conversation {
	return &Conversation{model: m, prompt: memberPrompt(s), tools: slices.Clone(s.Tools), isPrivate: s.IsPrivate}
}

// Reply answers the person. It calls say with each clause, white space included, and not after it has returned.
func (c *Conversation) Reply(ctx context.Context, text string, say func(chunk string)) (Turn, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Turn{}, errors.New("there is nothing to reply to")
	} else if len(text) > maxTextBytes {
		return Turn{}, fmt.Errorf("the text is %w: the limit is 16 KiB", ErrTooLong)
	}
	e := &exchange{text: text, askedToAct: commands.AsksToAct(text)}
	private := c.isPrivate != nil && c.isPrivate(text)
	c.mu.Lock()
	c.entered.add(Outcome{Private: private})
	c.history = append(c.history, e)
	r := c.beginLocked(ctx, e)
	c.mu.Unlock()
	return r.run(say)
}

// Continue gives the model the results of its look-ups and lets it go on. They count in Sources before say is called.
func (c *Conversation) Continue(ctx context.Context, results []Outcome, say func(chunk string)) (Turn, error) {
	c.mu.Lock()
	e := c.recordLocked(results)
	if e == nil || e != c.history[len(c.history)-1] {
		c.mu.Unlock()
		return Turn{}, ErrSuperseded
	}
	r := c.beginLocked(ctx, e)
	c.mu.Unlock()
	return r.run(say)
}

// Record notes results that the caller reports itself. They may come late, as after a tap on the phone.
func (c *Conversation) Record(results []Outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recordLocked(results)
}

// recordLocked returns the exchange that the last known result belongs to.
func (c *Conversation) recordLocked(results []Outcome) (last *exchange) {
	for _, result := range results {
		c.entered.add(result)
		if e, call := c.history.find(result.CallID); call != nil {
			call.result, call.origin = cmp.Or(prose.Clip(result.Content, maxResultBytes, cutShort), "(empty)"), result.Origin
			last = e
		}
	}
	return last
}

// Spoken replaces the last reply by what was really said.
func (c *Conversation) Spoken(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if n := len(c.history); n > 0 {
		c.history[n-1].reply, c.history[n-1].corrected = []byte(text), true
	}
}

// Sources returns the privacy floors in force. They last as long as the conversation.
func (c *Conversation) Sources() []privacy.Source {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.entered.sources)
}
