// Package server is the daemon's HTTP interface, on a private socket and on loopback.
//
// Loopback is not an identity: there, every request needs a credential. The bare socket is open to
// every process of the same user, so it may look, deny and switch off, but never allow or loosen.
// A client's token opens its own part of the guard, and nothing of the house.
package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"path"
	"reflect"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sotto/sotto/internal/clients"
)

// Parts are what a Server serves.
type Parts struct {
	Version  string
	House    House  // nil when only the guard runs
	Senses   Senses // likewise
	Tokens   *clients.Tokens
	Clients  *clients.Registry
	Browsers Browsers    // nil admits no browser
	Trouble  func(error) // told of the errors that callers are not
}

// A Server answers on the listeners that it is given.
type Server struct {
	Parts
	http    *http.Server
	mux     *http.ServeMux
	api     huma.API
	web     map[string]webRoute // by pattern
	closing context.Context     // ends at Close
	stop    func()
	nonces  *nonces
	busy    sync.RWMutex // held for reading by each request

	wallCheck WallCheck
}

// New returns a server that is not yet listening.
func New(p Parts) *Server {
	s := &Server{Parts: p, nonces: newNonces(), mux: http.NewServeMux(), web: map[string]webRoute{}}
	s.closing, s.stop = context.WithCancel(context.Background())
	config := s.config()
	config.Components.SecuritySchemes = securitySchemes
	s.api = humago.New(s.mux, config)
	s.replyRoutes()
	s.approvalRoutes()
	s.audioRoutes()
	s.houseRoutes()
	s.linkRoutes()
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.admit), ConnContext: markSocket,
		ErrorLog:          log.New(quietHandshakes{log.Writer()}, "", log.LstdFlags),
		ReadHeaderTimeout: 10 * time.Second, WriteTimeout: 5 * time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	return s
}

// quietHandshakes drops the line that each device causes until it trusts the certificate, or anyone could fill the log.
type quietHandshakes struct{ io.Writer }

func (q quietHandshakes) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("TLS handshake error")) {
		return len(line), nil
	}
	return q.Writer.Write(line)
}

func (s *Server) config() huma.Config {
	config := huma.DefaultConfig("Sotto", s.Version)
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil // the docs page would load scripts from the internet
	return config
}

// webAPI has no document, and names types with their package, so that two packages may use one name.
func (s *Server) webAPI() huma.API {
	config := s.config()
	config.OpenAPIPath = ""
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		return path.Base(t.PkgPath()) + huma.DefaultSchemaNamer(t, hint)
	})
	return humago.New(s.mux, config)
}

// Serve answers on a listener until Close.
func (s *Server) Serve(l net.Listener) error {
	if err := s.http.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Close lets requests under way finish for a moment, and then drops them. It returns when none uses the parts any more.
func (s *Server) Close() {
	s.stop()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close()
	}
	s.busy.Lock()
	defer s.busy.Unlock()
}
