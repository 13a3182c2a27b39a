package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/link"
)

var errNotAHook = Refuse(http.StatusForbidden, "scope", "only a hook on the socket may speak for an agent")

// linkRoutes are the hooks' own, so the OpenAPI document leaves them out.
func (s *Server) linkRoutes() {
	linkRoute(s, link.AskPath, func(ctx context.Context, peer int, q link.Question) any {
		return s.House.Agents().Ask(ctx, peer, q.Call, q.Verdict)
	})
	linkRoute(s, link.WasAllowedPath, func(_ context.Context, peer int, call agents.Call) any {
		return s.House.Agents().WasAllowed(peer, call)
	})
	linkRoute(s, link.WithdrawPath, func(_ context.Context, peer int, call agents.Call) any {
		s.House.Agents().Withdraw(peer, call)
		return Done{}
	})
	linkRoute(s, link.TellPath, func(_ context.Context, peer int, news agents.News) any {
		s.House.Agents().Tell(peer, news)
		return Done{}
	})
}

func linkRoute[In any](s *Server, path string, handle func(ctx context.Context, peer int, in In) any) {
	s.mux.HandleFunc(http.MethodPost+" "+path, func(w http.ResponseWriter, r *http.Request) {
		c := callerOf(r.Context())
		var in In
		switch {
		case !c.socket || c.secret != "":
			errNotAHook.write(w)
		case s.House == nil:
			s.problem(errGuardOnly).write(w)
		case json.NewDecoder(r.Body).Decode(&in) != nil:
			s.problem(fmt.Errorf("%w: this is not what a hook sends", ErrBadRequest)).write(w)
		default:
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(s.closing, cancel)()
			_ = http.NewResponseController(w).SetWriteDeadline(time.Time{}) // the policy says how long a call may wait
			_ = json.NewEncoder(w).Encode(handle(ctx, c.pid, in))           // the hook may have gone
		}
	})
}
