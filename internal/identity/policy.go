package identity

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/store"
)

const policySetting = "signed policy"

// Guarded reports whether an owner has a passkey, or ever had one, so that changes made on the machine wait for a signature.
// Revoking is free, and so must not end that.
func Guarded(ctx context.Context, s *store.Store) (bool, error) {
	st, err := loadState(ctx, s)
	if err != nil || st.Claimed {
		return st.Claimed, err
	}
	approvals, err := s.Approvals(ctx)
	if err != nil {
		return false, err
	}
	guard, err := approval.New(approval.Config{Store: approvals})
	if err != nil {
		return false, err
	}
	r, err := loadRoll(ctx, s, guard)
	return r.ownerHasPasskey(), err
}

// SignedPolicy returns the policy in force: the file until the house is Guarded, and from then on
// the text last signed. If the file differs from that, it waits.
func SignedPolicy(ctx context.Context, s *store.Store, path string) (_ *approval.Policy, waits bool, err error) {
	file, signed, err := policyTexts(ctx, s, path)
	if err != nil {
		return nil, false, err
	}
	waits = !bytes.Equal(file, signed)
	if waits {
		if waits, err = Guarded(ctx, s); err == nil && !waits {
			if _, err = config.LoadPolicy(path); err == nil {
				signed, err = file, SignPolicy(ctx, s, file)
			}
		}
	}
	if err != nil {
		return nil, false, err
	}
	policy, err := parsePolicy(signed)
	return policy, waits, err
}

// SignPolicy makes a text the policy in force from the next rebuild. The caller has checked a signature.
func SignPolicy(ctx context.Context, s *store.Store, text []byte) error {
	return s.PutSetting(ctx, policySetting, text)
}

func parsePolicy(text []byte) (*approval.Policy, error) {
	if len(text) == 0 {
		return approval.DefaultPolicy(), nil
	}
	return approval.ParsePolicy(text)
}

// policyTexts gives no text for no file.
func policyTexts(ctx context.Context, s *store.Store, path string) (file, signed []byte, err error) {
	if file, err = os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	_, err = s.Setting(ctx, policySetting, &signed)
	return file, signed, err
}
