package identity

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/privacy"
)

// A heldChange was made on the machine, and has no effect until an owner signs it.
type heldChange struct {
	ID      string    `json:"id"` // of exactly this change
	Summary string    `json:"summary"`
	Time    time.Time `json:"time,omitzero"`
	Text    *string   `json:"text,omitempty"`     // of an edited policy
	InForce *string   `json:"in_force,omitempty"` // likewise
	Trouble string    `json:"trouble,omitempty"`  // why it cannot be signed

	apply, discard func(context.Context) error
}

func (s *Service) heldRoutes(api *server.API) {
	server.Route(api, server.Owner, http.MethodGet, "/v1/held", "List the changes that wait for a signature",
		server.Private(privacy.Personal, func(ctx context.Context, _ *server.Nothing) ([]heldChange, error) { return s.held(ctx) }))
	server.Route(api, server.Owner, http.MethodPost, "/v1/held/{id}/sign", "Put a change in force", s.withHeld(func(ctx context.Context, c heldChange) error {
		if c.Trouble != "" {
			return invalid(c.Trouble)
		}
		if err := server.RequireSignature(ctx, c.Summary); err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx)
		return s.house.Change(ctx, func() error { return c.apply(ctx) })
	}))
	server.Route(api, server.Owner, http.MethodDelete, "/v1/held/{id}", "Discard a change",
		s.withHeld(func(ctx context.Context, c heldChange) error { return c.discard(ctx) }))
}

func (s *Service) withHeld(use func(context.Context, heldChange) error) func(context.Context, *server.ByID) (server.Done, error) {
	return func(ctx context.Context, in *server.ByID) (server.Done, error) {
		s.keying.Lock()
		defer s.keying.Unlock()
		held, err := s.held(ctx)
		if err != nil {
			return server.Done{}, err
		}
		i := slices.IndexFunc(held, func(c heldChange) bool { return c.ID == in.ID })
		if i < 0 {
			return server.Done{}, errNotFound
		}
		return server.Done{}, use(ctx, held[i])
	}
}

func (s *Service) held(ctx context.Context) ([]heldChange, error) {
	enrolments, err := enrol.AllHeld(ctx, s.store)
	if err != nil {
		return nil, err
	}
	list := []heldChange{}
	for _, h := range enrolments {
		change, err := s.heldEnrolment(ctx, h)
		if err != nil {
			return nil, err
		}
		list = append(list, change)
	}
	settings, err := s.heldSettings(ctx)
	if err != nil {
		return nil, err
	}
	list = append(list, settings...)
	path := s.house.Home().PolicyFile
	file, signed, err := policyTexts(ctx, s.store, path)
	if err == nil && !bytes.Equal(file, signed) {
		list = append(list, s.heldPolicy(path, file, signed))
	}
	return list, err
}

func (s *Service) heldEnrolment(ctx context.Context, h enrol.Held) (heldChange, error) {
	enrolment, err := h.Enrolment()
	if err != nil {
		return heldChange{}, err
	}
	c := heldChange{ID: h.ID, Time: h.Time, Summary: "Enrol " + h.Name}
	c.discard = func(ctx context.Context) error {
		return enrol.DropHeld(ctx, s.store, func(other enrol.Held) bool { return other.ID == h.ID })
	}
	c.apply = func(ctx context.Context) error {
		if _, err := enrolment.Save(ctx, s.store, s.now()); err != nil {
			return err
		}
		return c.discard(ctx)
	}
	result, err := enrolment.Preview(ctx, s.store)
	if err != nil {
		c.Trouble = err.Error()
		return c, nil //nolint:nilerr // it is shown, to be discarded
	}
	c.Summary += ": " + strings.ReplaceAll(strings.Join(result.Parts, ", "), "_", " ")
	if h.Key != nil && s.state.Load().HardwareOnly {
		c.Trouble = errSynced.Error()
	}
	return c, nil
}

func (s *Service) heldPolicy(path string, file, signed []byte) heldChange {
	c := heldChange{
		ID: fmt.Sprintf("%x", sha256.Sum256(file)), Summary: "Put the edited policy in force",
		Text: new(config.PlainText(file)), InForce: new(config.PlainText(signed)),
	}
	if _, err := parsePolicy(file); err != nil {
		c.Trouble = err.Error()
	}
	c.apply = func(ctx context.Context) error { return SignPolicy(ctx, s.store, file) }
	c.discard = func(context.Context) error { // the edit is somebody's work, so it is kept beside the file
		if err := os.Rename(path, path+".discarded"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if len(signed) == 0 {
			return nil
		}
		return config.WriteFile(path, signed)
	}
	return c
}
