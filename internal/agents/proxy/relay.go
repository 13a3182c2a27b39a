package proxy

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/agents"
)

const (
	mostWaiting = 100
	// A call that needs no proof keeps its place in the stream, unless the daemon takes longer than this.
	keepOrderFor = 500 * time.Millisecond
)

var (
	errIDInUse = errors.New("a call with the same id is still waiting")
	errTooMany = errors.New("100 calls are already waiting")
)

// A gate settles calls.
type gate interface {
	ask(context.Context, agents.Call, agents.Verdict) agents.Answer
	withdraw(agents.Call)
}

// A relay carries lines both ways, and keeps back the calls that the gate has not allowed.
type relay struct {
	gate  gate
	watch *watch

	clientMu sync.Mutex
	client   io.Writer
	// serverMu is held from the last look at a call until it is written, so that its cancellation cannot overtake it.
	serverMu sync.Mutex
	server   io.Writer

	mu      sync.Mutex
	waiting map[string]waitingCall
	closed  bool
	asking  sync.WaitGroup
}

type waitingCall struct {
	cancel context.CancelFunc
	held   bool
}

// fromClient returns when the client has no more to say and none of its calls is waiting.
func (r *relay) fromClient(ctx context.Context, client io.Reader) {
	defer r.close()
	for lines := bufio.NewReaderSize(client, 64<<10); ; {
		line, whole, err := readLine(lines)
		if whole {
			r.handle(ctx, line)
		} else {
			r.toClient(rejection(line, errTooLong))
			err = copyRest(io.Discard, lines)
		}
		if err != nil {
			return
		}
	}
}

func (r *relay) handle(ctx context.Context, line []byte) {
	messages, err := parse(line)
	switch {
	case err != nil:
	case len(messages) == 1 && messages[0].gated():
		err = r.submit(ctx, messages[0], line)
	default:
		r.mu.Lock()
		for _, m := range messages {
			if call, ok := r.waiting[idKey(m.cancels)]; ok {
				call.cancel()
			}
		}
		r.mu.Unlock()
		r.serverMu.Lock()
		_, _ = r.server.Write(line) // a server that has gone ends the proxy
		r.serverMu.Unlock()
	}
	if err != nil {
		r.toClient(rejection(line, err))
	}
}

func (r *relay) submit(ctx context.Context, m message, line []byte) error {
	call, verdict, source := r.watch.judge(m)
	held := verdict.Ruling == agents.Hold
	ctx, leave, err := r.enter(ctx, idKey(m.id), held)
	if err != nil {
		return err
	}
	done := make(chan struct{})
	go func() {
		defer r.asking.Done()
		defer close(done)
		answer := r.gate.ask(ctx, call, verdict)
		r.serverMu.Lock()
		withdrawn := leave()
		if answer.Proceed && !withdrawn {
			r.watch.expect(source)
			_, _ = r.server.Write(line)
		}
		r.serverMu.Unlock()
		if withdrawn && held {
			r.gate.withdraw(call)
		} else if !withdrawn && !answer.Proceed {
			r.toClient(refusal(m, cmp.Or(answer.Reason, "Sotto denied this call.")))
		}
	}()
	if !held {
		select {
		case <-done:
		case <-time.After(keepOrderFor):
		}
	}
	return nil
}

// enter lists a call as waiting. Leaving reports whether it has been cancelled meanwhile.
func (r *relay) enter(ctx context.Context, id string, held bool) (_ context.Context, leave func() bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch _, inUse := r.waiting[id]; {
	case r.closed:
		return nil, nil, io.ErrClosedPipe
	case inUse:
		return nil, nil, errIDInUse
	case held && len(r.waiting) >= mostWaiting:
		return nil, nil, errTooMany
	}
	ctx, cancel := context.WithCancel(ctx)
	r.waiting[id] = waitingCall{cancel, held}
	r.asking.Add(1)
	return ctx, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		defer cancel()
		delete(r.waiting, id)
		return ctx.Err() != nil
	}, nil
}

// close withdraws the held calls, whose results nobody would read, and lets the others finish.
func (r *relay) close() {
	r.mu.Lock()
	r.closed = true
	for _, call := range r.waiting {
		if call.held {
			call.cancel()
		}
	}
	r.mu.Unlock()
	r.asking.Wait()
}

func (r *relay) fromServer(server io.Reader) {
	for lines := bufio.NewReaderSize(server, 64<<10); ; {
		line, whole, err := readLine(lines)
		r.watch.see(line, whole)
		r.clientMu.Lock()
		_, _ = r.client.Write(line)
		if !whole {
			err = copyRest(r.client, lines)
		}
		r.clientMu.Unlock()
		if err != nil {
			return
		}
	}
}

func (r *relay) toClient(line []byte) {
	r.clientMu.Lock()
	defer r.clientMu.Unlock()
	_, _ = r.client.Write(line) // a client that has gone closes its input too
}
