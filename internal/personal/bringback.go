package personal

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"time"

	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/store"
)

// BringBack enrols the member of an export, with their device keys and belongings. Like any enrolment made on the
// machine, in a guarded house it waits for a signature. Someone who is a member already keeps their role and sharing.
// Passkeys, phones and standing allows stay behind: they were granted by the other home.
func (e Export) BringBack(ctx context.Context, s *store.Store, now time.Time) (waits bool, err error) {
	enrolments, err := e.enrolments(ctx, s)
	if err != nil {
		return false, err
	}
	for _, enrolment := range enrolments {
		if _, err := enrolment.Preview(ctx, s); err != nil {
			return false, err
		}
	}
	if waits, err = identity.Guarded(ctx, s); err != nil {
		return false, err
	}
	for _, enrolment := range enrolments {
		keep := enrolment.Save
		if waits {
			keep = enrolment.Hold
		}
		if _, err := keep(context.WithoutCancel(ctx), s, now); err != nil {
			return waits, err
		}
	}
	return waits, nil
}

// enrolments are several only if there are several device keys, since each takes one.
func (e Export) enrolments(ctx context.Context, s *store.Store) (all []*enrol.Enrolment, err error) {
	if err := e.Member.Check(); err != nil {
		return nil, err
	}
	base := enrol.Held{Name: e.Member.Name}
	if _, found, err := s.Member(ctx, base.Name); err != nil {
		return nil, err
	} else if !found {
		base.Role, base.SharesPersonal = e.Member.Role, &e.Member.SharesPersonal
	}
	parts := []enrol.Held{base}
	parts[0].Belongings = &e.Belongings
	if errors.Join(readProfile(e.Member.Voice, &parts[0].Voice), readProfile(e.Member.Face, &parts[0].Face)) != nil {
		return nil, errors.New("a profile in it cannot be read")
	}
	for _, key := range e.Keys {
		if key.Passkey != nil {
			continue
		}
		public, err := key.Public()
		if err != nil {
			return nil, enrol.ErrNotP256
		}
		if parts[0].Key != nil {
			parts = append(parts, base)
		}
		if parts[len(parts)-1].Key, err = x509.MarshalPKIXPublicKey(public); err != nil {
			return nil, err
		}
	}
	for _, part := range parts {
		enrolment, err := part.Enrolment()
		if err != nil {
			return nil, err
		}
		all = append(all, enrolment)
	}
	return all, nil
}

func readProfile(stored json.RawMessage, into any) error {
	if len(stored) == 0 {
		return nil
	}
	return json.Unmarshal(stored, into)
}
