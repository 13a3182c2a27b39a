package conversation

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/ahead"
	"github.com/sotto/sotto/internal/commands"
)

// A guess is a request begun on words that may not be the person's last. It lies outside the history,
// and its reply is used only by a round that would have made the very same request.
type guess struct {
	ctx     context.Context
	cancel  func()
	model   Model
	request Request
	reply   ahead.Work[string]
	done    Completion
}

// Guess prepares for a Reply to these words, and changes nothing that a Reply to others could notice.
// Its caller runs the work that it returns, which shows the draft as it grows. A draft is unchecked, and never for a room.
func (c *Conversation) Guess(ctx context.Context, text string, draft func(soFar string)) (work func()) {
	text = strings.TrimSpace(text)
	acts := commands.AsksToAct(text)
	if text == "" || len(text) > maxTextBytes || acts && len(c.tools) == 0 {
		return func() {}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	g := &guess{model: c.model, request: c.request(append(slices.Clip(c.history), &exchange{text: text}).trimmed())}
	g.ctx, g.cancel = context.WithCancel(ctx)
	c.guess = g
	return func() {
		var soFar strings.Builder
		_ = g.take(g.ctx, func(words string) { // a fault shows in the real round
			if soFar.WriteString(words); !acts {
				draft(soFar.String())
			}
		})
	}
}

func (g *guess) take(ctx context.Context, text func(string)) error {
	return g.reply.Take(ctx, func(emit func(string)) (err error) {
		request := g.request
		request.Purpose = Guessing
		g.done, err = g.model.Stream(g.ctx, request, emit)
		return err
	}, text)
}

// ask takes the guess's reply if that was to the same request, and otherwise asks the model.
func (r *round) ask(text func(string)) (Completion, error) {
	if g := r.guessed; g != nil {
		r.guessed = nil
		if g.ctx.Err() == nil && reflect.DeepEqual(g.request, r.request) {
			context.AfterFunc(r.ctx, g.cancel)
			if err := g.take(r.ctx, text); err == nil {
				return g.done, nil
			} else if !errors.Is(err, ErrDeclined) {
				return Completion{}, err
			}
		}
		g.cancel()
	}
	return r.model.Stream(r.ctx, r.request, text)
}

// Prime has the server read the prompt and the tools, which it then keeps, before anybody is waiting.
func (c *Conversation) Prime(ctx context.Context) {
	request := c.request(history{{text: "Hello."}})
	request.Purpose = Priming
	_, _ = c.model.Stream(ctx, request, func(string) {}) // a fault only costs time later
}

func (c *Conversation) request(h history) Request {
	request := Request{Messages: h.messages(c.prompt)}
	for _, tool := range c.tools {
		request.Tools = append(request.Tools, tool.Definition)
	}
	return request
}
