package room

import (
	"context"
	"maps"
	"time"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/privacy"
)

const chatIdleTime = 2 * time.Minute

// chats holds a room's conversations, one for each member and one for all guests.
type chats struct {
	open   map[conductor.Chat]*chat
	cancel func() // ends the round under way
}

type chat struct {
	*conversation.Conversation
	used time.Time
}

func (c *chats) abandon() {
	if c.cancel != nil {
		c.cancel()
	}
}

func (r *Room) chat(key conductor.Chat) *conversation.Conversation {
	c := r.openChat(key)
	c.used = r.Loop.Now()
	return c.Conversation
}

// openChat finds or starts a conversation, without making it last longer.
func (r *Room) openChat(key conductor.Chat) *chat {
	if r.chats.open == nil {
		r.chats.open = map[conductor.Chat]*chat{}
	}
	if r.chats.open[key] == nil {
		r.chats.open[key] = &chat{r.newConversation(key), r.Loop.Now()}
	}
	return r.chats.open[key]
}

func (r *Room) newConversation(key conductor.Chat) *conversation.Conversation {
	if !key.Open {
		return conversation.NewGuest(r.Model, r.Config.Name)
	}
	return conversation.NewMember(r.Model, conversation.Setting{
		AssistantName: r.Config.Name, Member: key.Member, Room: r.Settings.Name, Tools: r.toolbox(key.Member), IsPrivate: r.isPrivate,
	})
}

// isPrivate reports text that would be withheld from a room in which others might be.
func (r *Room) isPrivate(text string) bool {
	decision, err := r.Privacy.Check(text, privacy.Audience{})
	return err != nil || decision.Level >= privacy.Sensitive
}

func (r *Room) endIdleChats() {
	if !r.conductor.Thinking() {
		now := r.Loop.Now()
		maps.DeleteFunc(r.chats.open, func(_ conductor.Chat, c *chat) bool { return now.Sub(c.used).Abs() >= chatIdleTime })
	}
}

// ask runs one round with the language model.
func (r *Room) ask(e conductor.Ask) {
	if r.Model == nil {
		r.Post(conductor.Considered{Exchange: e.Exchange, Err: conversation.ErrUnavailable})
		return
	}
	c := r.chat(e.Chat)
	r.priming.yield(e.Chat)
	r.guessing.yield(e.Chat)
	guess := r.guessing // it is now the round's, to use or to end
	r.guessing = headStart{}
	ctx, cancel := context.WithCancel(context.Background())
	r.chats.cancel = cancel
	say := func(text string) { r.Post(conductor.Drafted{Exchange: e.Exchange, Text: text, Sources: c.Sources()}) }
	round := func() {
		defer cancel()
		defer guess.drop()
		done := conductor.Considered{Exchange: e.Exchange}
		if e.Text != "" {
			done.Turn, done.Err = c.Reply(ctx, e.Text, say)
		} else {
			done.Turn, done.Err = c.Continue(ctx, e.Results, say)
		}
		r.Post(done)
	}
	// The mouth's news of a reply that this round cut off is already posted, and must reach the conversation first.
	r.Loop.Post(func() { r.Loop.Go(round) })
}
