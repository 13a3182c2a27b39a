package enrol

import (
	"context"
	"crypto/rand"
	"crypto/x509"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/store"
)

const heldSetting = "held enrolments"

// A Held enrolment has no effect until it is saved. It keeps profiles, never recordings or photos.
type Held struct {
	ID             string       `json:"id"`
	Time           time.Time    `json:"time"`
	Name           string       `json:"name"`
	Role           string       `json:"role"` // "" keeps it
	SharesPersonal *bool        `json:"shares_personal"`
	Voice          *ear.Profile `json:"voice"`
	Face           *eye.Profile `json:"face"`
	Key            []byte       `json:"key"` // PKIX

	Belongings *store.Belongings `json:"belongings,omitempty"` // from a backup
}

// Hold checks the enrolment as Save does, and keeps it aside for an owner's signature.
func (e *Enrolment) Hold(ctx context.Context, s *store.Store, now time.Time) (Result, error) {
	result, err := e.Preview(ctx, s)
	if err != nil {
		return Result{}, err
	}
	h := Held{ID: rand.Text(), Time: now, Name: result.Member.Name, Role: e.request.Role, SharesPersonal: e.request.SharesPersonal, Voice: e.voice, Face: e.face}
	h.Belongings = e.belongings
	if e.request.Key != nil {
		if h.Key, err = x509.MarshalPKIXPublicKey(e.request.Key); err != nil {
			return Result{}, err
		}
	}
	held, err := AllHeld(ctx, s)
	if err != nil {
		return Result{}, err
	}
	return result, s.PutSetting(ctx, heldSetting, append(held, h))
}

// AllHeld lists what waits, oldest first.
func AllHeld(ctx context.Context, s *store.Store) (held []Held, err error) {
	_, err = s.Setting(ctx, heldSetting, &held)
	return held, err
}

// DropHeld forgets the held enrolments that match.
func DropHeld(ctx context.Context, s *store.Store, match func(Held) bool) error {
	held, err := AllHeld(ctx, s)
	if err != nil {
		return err
	}
	return s.PutSetting(ctx, heldSetting, slices.DeleteFunc(held, match))
}

// Enrolment returns what was held, ready to save.
func (h Held) Enrolment() (*Enrolment, error) {
	e := &Enrolment{request: Request{Name: h.Name, Role: h.Role, SharesPersonal: h.SharesPersonal}, voice: h.Voice, face: h.Face, belongings: h.Belongings}
	if h.Key != nil {
		pair, err := parseDER(h.Key)
		if err != nil {
			return nil, err
		}
		e.request.Key = pair.public
	}
	return e, nil
}
