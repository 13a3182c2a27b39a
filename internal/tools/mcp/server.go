// Package mcp offers the tools of MCP servers to an owner's conversation.
//
// A server is not trusted. Its tools are rated by the owner, none of its prose reaches the model but
// as a result, which is outside text, and a tool that changes is withheld until the owner accepts it.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sotto/sotto/internal/config"
)

const (
	startLimit    = 2 * time.Minute // a package runner may first download the server
	closeLimit    = 3 * time.Second
	checkInterval = time.Minute
	firstPause    = 250 * time.Millisecond
	longestPause  = time.Minute
	maxListed     = 1000
)

// Options are what a Server needs.
type Options struct {
	Settings  config.MCPServer
	Memory    Memory
	Changed   func()        // called when the tools on offer change
	TimeLimit time.Duration // for one answer; by default 25 s
}

// A Server keeps one connection up until it is closed. It is safe for concurrent use.
type Server struct {
	Options
	state   atomic.Pointer[state]
	recheck chan struct{}
	stop    func()
	running sync.WaitGroup
}

// A state never changes. Without a session, the catalogue is the last one known.
type state struct {
	session *sdk.ClientSession
	catalogue
	down string // why there is no session
}

// Start connects in the background.
func Start(o Options) *Server {
	if o.TimeLimit == 0 {
		o.TimeLimit = 25 * time.Second
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{Options: o, recheck: make(chan struct{}, 1), stop: stop}
	s.state.Store(&state{down: "it is starting"})
	s.running.Go(func() { s.supervise(ctx) })
	return s
}

// Close ends the connection, and any program with all its children.
func (s *Server) Close() {
	s.stop()
	s.running.Wait()
}

// Off says what does not work, and why.
func (s *Server) Off() []string {
	now := s.state.Load()
	if now.session == nil {
		return []string{fmt.Sprintf("The MCP server %s is off: %s", s.Settings.Name, now.down)}
	}
	return now.notes
}

func (s *Server) supervise(ctx context.Context) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		began := time.Now()
		err := s.serve(ctx)
		s.state.Store(&state{catalogue: s.state.Load().catalogue, down: err.Error()})
		if time.Since(began) > longestPause {
			pause = firstPause
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (s *Server) checkSoon() {
	select {
	case s.recheck <- struct{}{}:
	default:
	}
}

// serve lasts as long as one connection. Its errors hold none of the server's words.
func (s *Server) serve(ctx context.Context) error {
	link, err := open(s.Settings)
	if err != nil {
		return err
	}
	defer link.cut()
	// A write to a program that has stopped reading heeds no context.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(closeLimit, link.cut) })()
	client := sdk.NewClient(&sdk.Implementation{Name: "sotto", Version: "1"}, &sdk.ClientOptions{
		Capabilities:           &sdk.ClientCapabilities{},
		MultiRoundTrip:         &sdk.MultiRoundTripOptions{Disabled: true}, // it would send a call again
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { s.checkSoon() },
	})
	deadline := time.AfterFunc(startLimit, link.cut)
	session, err := client.Connect(ctx, link.transport, nil)
	if deadline.Stop(); err != nil {
		return link.explain(err)
	}
	defer func() {
		s.state.Store(&state{catalogue: s.state.Load().catalogue, down: "it is restarting"})
		defer time.AfterFunc(closeLimit, link.cut).Stop()
		_ = session.Close()
	}()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = session.Wait()
	}()
	for {
		if err := s.learn(ctx, session, link); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ended:
			return errors.New("the connection ended")
		case <-s.recheck:
			time.Sleep(firstPause) // a server may announce changes without end
		case <-time.After(checkInterval):
		}
	}
}

// learn lists the tools, which also shows that the server is alive.
func (s *Server) learn(ctx context.Context, session *sdk.ClientSession, link *link) error {
	defer time.AfterFunc(s.TimeLimit, link.cut).Stop()
	var listed []*sdk.Tool
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return errors.New("it did not list its tools")
		} else if listed = append(listed, tool); len(listed) > maxListed {
			return fmt.Errorf("it has more than %d tools", maxListed)
		}
	}
	next, err := s.catalogueOf(ctx, listed)
	if err != nil {
		return err
	}
	if before := s.state.Swap(&state{session: session, catalogue: next}); !before.offersAs(next) {
		s.Changed()
	}
	return nil
}
