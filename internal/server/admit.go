package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/server/socket"
)

const (
	maxBodyBytes   = 16 << 20
	maxUploadBytes = audio.MaxBytes + 64<<10 // with room for a form around the file
	maxDepth       = 64
	bodyTimeout    = 30 * time.Second
)

// The routes whose body is a recording.
const (
	transcriptionsPath = "/v1/audio/transcriptions"
	stampPath          = "/v1/voice/stamp"
)

var (
	errLargeBody   = Refuse(http.StatusRequestEntityTooLarge, "too_large", "the request is over the limit of 16 MiB")
	errLargeUpload = Refuse(http.StatusRequestEntityTooLarge, "too_large", "the recording is over the limit of 25 MB")
)

// A caller is who made a request, as far as that is proved.
type caller struct {
	socket bool   // a process of the same user, or of one whom the configuration names
	pid    int    // of that process
	member string // whose device key signed the request
	secret string // the bearer token, if it is a client
	token  clients.Token

	browser Caller
	visit   *visit // nil outside the web app
}

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

func markSocket(ctx context.Context, conn net.Conn) context.Context {
	var c caller
	if unix, ok := conn.(*net.UnixConn); ok {
		peer, err := socket.PeerOf(unix)
		c = caller{socket: err == nil, pid: peer.PID}
	}
	return context.WithValue(ctx, callerKey{}, c)
}

// admit stands before every route.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) {
	s.busy.RLock()
	defer s.busy.RUnlock()
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	if err := s.serve(w, r); err != nil {
		s.problem(err).write(w)
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) error {
	origin, err := s.originOf(r)
	if err != nil {
		return err
	}
	_, pattern := s.mux.Handler(r)
	if route, ok := s.web[pattern]; ok {
		return s.serveVisit(w, r, route, origin)
	}
	c, err := s.identify(w, r)
	if err == nil {
		s.mux.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, c)))
	}
	return err
}

func (s *Server) identify(w http.ResponseWriter, r *http.Request) (caller, error) {
	c := callerOf(r.Context())
	scheme, credential, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	signed := strings.EqualFold(scheme, SignatureScheme)
	if strings.EqualFold(scheme, "Bearer") {
		var known bool
		c.secret = strings.TrimSpace(credential)
		if c.token, known = s.Tokens.Find(c.secret); !known {
			return c, errBadToken
		}
	} else if signed && credential == "" || !signed && !c.socket {
		w.Header().Set("WWW-Authenticate", SignatureScheme+" "+s.nonces.issue(time.Now()))
		return c, huma.Error401Unauthorized("this needs a credential")
	}
	limit := jsonBody
	if r.URL.Path == transcriptionsPath || r.URL.Path == stampPath {
		limit = uploadBody
	}
	body, refusal := readBody(w, r, limit)
	if refusal == nil && signed {
		c.member, refusal = s.signer(r, credential, body)
	}
	return c, refusal
}

// isLoopbackHost defeats a page that has pointed its own name at this machine.
func isLoopbackHost(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = strings.Trim(hostPort, "[]")
	}
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

type bodyLimit struct {
	bytes    int64
	tooLarge error
	binary   bool
}

var (
	jsonBody   = bodyLimit{bytes: maxBodyBytes, tooLarge: errLargeBody}
	uploadBody = bodyLimit{bytes: maxUploadBytes, tooLarge: errLargeUpload, binary: true}
)

func readBody(w http.ResponseWriter, r *http.Request, limit bodyLimit) ([]byte, error) {
	if r.ContentLength > limit.bytes {
		return nil, limit.tooLarge
	}
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit.bytes))
	_ = control.SetReadDeadline(time.Time{})
	switch _, over := errors.AsType[*http.MaxBytesError](err); {
	case over:
		return nil, limit.tooLarge
	case err != nil:
		return nil, huma.Error400BadRequest("the request broke off")
	case !limit.binary && tooDeep(body):
		return nil, huma.Error400BadRequest("the request is nested more than 64 levels deep")
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return body, nil
}

func tooDeep(body []byte) bool {
	depth, inText := 0, false
	for i := 0; i < len(body) && depth <= maxDepth; i++ {
		switch b := body[i]; {
		case inText && b == '\\':
			i++
		case b == '"':
			inText = !inText
		case !inText && (b == '{' || b == '['):
			depth++
		case !inText && (b == '}' || b == ']'):
			depth--
		}
	}
	return depth > maxDepth
}
