package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/conversation/llama"
	"github.com/sotto/sotto/internal/model"
)

// A Chat is the household's language model, if it has one.
type Chat struct {
	Model  conversation.Model
	server *llama.Server
	off    error
}

// StartChat connects to the configured server or supervises llama-server. Lacking one is no error.
func StartChat(ctx context.Context, lib *model.Library, c config.Conversation) (*Chat, error) {
	switch {
	case c.Off:
		return &Chat{off: errors.New("conversation.off is set in the configuration")}, nil
	case c.URL != "":
		return connectChat(c)
	}
	program, err := model.Program("llama-server")
	file := c.File
	if err == nil && file == "" {
		file, err = lib.Path(model.Conversation)
	}
	if err != nil {
		return &Chat{off: err}, nil
	}
	server, err := llama.Start(ctx, llama.Options{Program: program, ModelFile: file})
	if err != nil {
		return &Chat{off: err}, nil
	}
	return &Chat{Model: server.Model(), server: server}, nil
}

func connectChat(c config.Conversation) (*Chat, error) {
	var key []byte
	if c.APIKeyFile != "" {
		var err error
		if key, err = os.ReadFile(c.APIKeyFile); err != nil {
			return nil, fmt.Errorf("conversation.api_key_file: %w", err)
		}
	}
	client, err := conversation.NewClient(c.URL, c.Model, strings.TrimSpace(string(key)))
	if err != nil {
		return nil, err
	}
	return &Chat{Model: client}, nil
}

// Off says why it cannot chat just now, or is empty.
func (c *Chat) Off() string {
	err := c.off
	if c.server != nil {
		err = c.server.Ready()
	}
	if err == nil {
		return ""
	}
	return "Chat is off, and known commands still work: " + err.Error()
}

// AwaitLoaded waits until a supervised server answers or has failed.
func (c *Chat) AwaitLoaded(ctx context.Context) error {
	for c.server != nil && errors.Is(c.server.Ready(), conversation.ErrLoading) && ctx.Err() == nil {
		time.Sleep(50 * time.Millisecond)
	}
	return ctx.Err()
}

// Close stops a supervised server.
func (c *Chat) Close() {
	if c.server != nil {
		c.server.Close()
	}
}

// A swappableChat lets a model that arrives late take over without disturbing the rooms.
type swappableChat struct{ atomic.Pointer[Chat] }

func (s *swappableChat) start(ctx context.Context, d Daemon, c config.Conversation) error {
	if d.AgentsOnly {
		s.Store(&Chat{})
		return nil
	}
	chat, err := StartChat(ctx, d.Library, c)
	if err != nil {
		return err
	}
	if before := s.Swap(chat); before != nil {
		before.Close()
	}
	return nil
}

// Stream implements conversation.Model.
func (s *swappableChat) Stream(ctx context.Context, request conversation.Request, text func(string)) (conversation.Completion, error) {
	if m := s.Load().Model; m != nil {
		return m.Stream(ctx, request, text)
	}
	return conversation.Completion{}, conversation.ErrUnavailable
}
