// Package enrol adds members' voices, faces and keys to the store, and calibrates the voice cuts.
package enrol

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/store"
)

// Why an enrolment is refused, besides the ear's and the eye's own reasons.
var (
	ErrNothing = errors.New("there is nothing to enrol: give a voice, a face or a key")
	ErrTaken   = errors.New("is already enrolled")
	ErrDemotes = errors.New("enrolling again never lowers a role")
)

// A Request says what to enrol. For an existing member, whatever it leaves out is kept.
type Request struct {
	Name           string
	Role           string // "" keeps the role, or makes a new person a member
	SharesPersonal *bool
	Voice          [][]float32
	Faces          []image.Image
	Key            *ecdsa.PublicKey
}

// Deps are what enrolling works with. Ear and Eye may be nil if no voice or face is given.
type Deps struct {
	Store *store.Store
	Ear   *ear.Ear
	Eye   *eye.Eye
	Now   time.Time // for the ledger; the zero value is the present
}

// Member enrols all of a request, or none of it.
func Member(ctx context.Context, deps Deps, r Request) error {
	prepared, err := Prepare(deps.Ear, deps.Eye, r)
	if err != nil {
		return err
	}
	if deps.Now.IsZero() {
		deps.Now = time.Now()
	}
	_, err = prepared.Save(ctx, deps.Store, deps.Now)
	return err
}

// An Enrolment is a request whose recordings and photos have made good profiles.
type Enrolment struct {
	request Request
	ear     *ear.Ear
	voice   *ear.Profile
	face    *eye.Profile

	belongings *store.Belongings // of a member who comes from a backup
}

// Prepare does every check that needs no store, so that bad input need not even open one.
func Prepare(hearing *ear.Ear, sight *eye.Eye, r Request) (*Enrolment, error) {
	r.Name, r.Role = strings.Join(strings.Fields(r.Name), " "), strings.ToLower(r.Role)
	if err := r.Check(); err != nil {
		return nil, err
	}
	e := &Enrolment{request: r, ear: hearing}
	if len(r.Voice) > 0 {
		if hearing == nil {
			return nil, errors.New("a voice cannot be enrolled without the voice model")
		}
		voice, err := hearing.Enrol(r.Voice...)
		if err != nil {
			return nil, fmt.Errorf("the voice: %w", err)
		}
		e.voice = &voice
	}
	if len(r.Faces) > 0 {
		if sight == nil {
			return nil, errors.New("a face cannot be enrolled without the face models")
		}
		face, err := sight.Enrol(r.Faces...)
		if err != nil {
			return nil, fmt.Errorf("the face: %w", err)
		}
		e.face = &face
	}
	return e, nil
}

// Check refuses a name, role or key that no member can have.
func (r Request) Check() error {
	if r.Key != nil && approval.KeyID(r.Key) == "" {
		return ErrNotP256
	}
	return store.Member{Name: strings.TrimSpace(r.Name), Role: cmp.Or(r.Role, store.RoleMember)}.Check()
}

// IsEmpty reports whether the request has no voice, face or key.
func (r Request) IsEmpty() bool { return len(r.Voice) == 0 && len(r.Faces) == 0 && r.Key == nil }
