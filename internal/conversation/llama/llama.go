// Package llama runs llama.cpp's server as a private child process, and restarts it when it dies.
package llama

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/conversation"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = time.Minute // a launch that lasts this long also resets the back-off
)

// Options name what to run.
type Options struct{ Program, ModelFile string }

// A Server is a supervised llama-server.
type Server struct {
	stop context.CancelFunc
	done chan struct{}

	mu     sync.Mutex
	client *conversation.Client
	err    error // why there is no client
}

// Start returns at once, while the model loads. The server runs until Close or the end of ctx.
func Start(ctx context.Context, o Options) (*Server, error) {
	if _, err := exec.LookPath(o.Program); err != nil {
		return nil, fmt.Errorf("llama-server: %w", err)
	}
	if _, err := os.Stat(o.ModelFile); err != nil {
		return nil, fmt.Errorf("language model: %w", err)
	}
	ctx, stop := context.WithCancel(ctx)
	s := &Server{stop: stop, done: make(chan struct{}), err: conversation.ErrLoading}
	go s.supervise(ctx, o)
	return s, nil
}

func (s *Server) supervise(ctx context.Context, o Options) {
	defer close(s.done)
	defer s.set(nil, fmt.Errorf("%w: llama-server was stopped", conversation.ErrUnavailable))
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		began := time.Now()
		err := launch(ctx, o, func(client *conversation.Client) { s.set(client, nil) })
		s.set(nil, fmt.Errorf("%w: %w", conversation.ErrUnavailable, err))
		if time.Since(began) > maxBackoff {
			backoff = firstBackoff
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(backoff):
		}
	}
}

func (s *Server) set(client *conversation.Client, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.client, s.err = client, err
}

func (s *Server) current() (*conversation.Client, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.client, s.err
}

// Ready returns nil when the model answers, conversation.ErrLoading before its first launch has settled,
// and otherwise a conversation.ErrUnavailable with the cause.
func (s *Server) Ready() error {
	_, err := s.current()
	return err
}

// Model returns a model that stays valid across restarts, and fails as Ready does.
func (s *Server) Model() conversation.Model { return supervised{s} }

type supervised struct{ server *Server }

func (m supervised) Stream(ctx context.Context, request conversation.Request, text func(string)) (conversation.Completion, error) {
	client, err := m.server.current()
	if err != nil {
		return conversation.Completion{}, err
	}
	return client.Stream(ctx, request, text)
}

// Close stops the server and waits until it is gone.
func (s *Server) Close() {
	s.stop()
	<-s.done
}
