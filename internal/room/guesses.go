package room

import (
	"context"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/tools"
)

// A head start is work for one conversation that nobody has asked for yet.
type headStart struct {
	chat   conductor.Chat
	cancel func()
}

func (h *headStart) begin(chat conductor.Chat) context.Context {
	h.drop()
	ctx, cancel := context.WithCancel(context.Background())
	*h = headStart{chat, cancel}
	return ctx
}

func (h *headStart) drop() {
	if h.cancel != nil {
		h.cancel()
	}
	*h = headStart{}
}

// yield frees the language model for a conversation, unless the work is for that one.
func (h *headStart) yield(to conductor.Chat) {
	if h.chat != to {
		h.drop()
	}
}

// Guess makes ready the answer to a turn that may not have ended. It acts on nothing, and says and records nothing.
func (r *Room) Guess(t conductor.Turn) {
	r.DropGuess()
	if r.closed {
		return
	}
	now := r.Loop.Now()
	switch f := r.conductor.Foresee(now, t); {
	case f.Say != "":
		r.prepare(func() string { return f.Say })
	case f.Action != nil:
		call := tools.Call{Action: *f.Action, Member: t.Stamp.Accepted(), Room: r.Settings.Name, Now: now}
		r.prepare(func() string { return r.Gate.Foresee(call) })
	case f.Chat != nil && r.Model != nil:
		r.priming.yield(*f.Chat)
		ctx, prepared := r.guessing.begin(*f.Chat), ""
		r.Loop.Go(r.openChat(*f.Chat).Guess(ctx, f.Text, func(draft string) {
			if first := mouth.FirstSentence(draft); first != prepared {
				prepared = first
				r.Loop.Post(func() {
					if ctx.Err() == nil {
						r.prepare(func() string { return first })
					}
				})
			}
		}))
	}
}

// DropGuess ends the work on the last guess.
func (r *Room) DropGuess() {
	r.guessing.drop()
	r.preparing.drop()
}

// prepare has the voice make a likely reply's first sound, which reaches no speaker unless the mouth asks for those words.
func (r *Room) prepare(text func() string) {
	if voice, ok := r.mouth.Voice.(mouth.Preparer); ok {
		ctx := r.preparing.begin(conductor.Chat{})
		r.Loop.Go(func() { voice.Prepare(ctx, text()) })
	}
}

// prime readies the language model for a member who has just gained authority.
func (r *Room) prime(member string) {
	key := conductor.Chat{Member: member, Open: true}
	if r.Model != nil && r.chats.open[key] == nil && !r.conductor.Thinking() {
		c, ctx := r.newConversation(key), r.priming.begin(key)
		r.Loop.Go(func() { c.Prime(ctx) })
	}
}
