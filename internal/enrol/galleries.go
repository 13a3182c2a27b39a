package enrol

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/store"
)

const cutsSetting = "voice_cuts"

// Galleries returns the members' voices, with the calibrated cuts if there are any, and their faces.
func Galleries(ctx context.Context, s *store.Store) (ear.Gallery, eye.Gallery, error) {
	members, err := s.Members(ctx)
	if err != nil {
		return ear.Gallery{}, nil, err
	}
	voices, faces := ear.Gallery{Members: map[string]ear.Profile{}}, eye.Gallery{}
	for _, m := range members {
		if err := errors.Join(addProfile(voices.Members, m.Name, m.Voice), addProfile(faces, m.Name, m.Face)); err != nil {
			return ear.Gallery{}, nil, err
		}
	}
	if _, err := s.Setting(ctx, cutsSetting, &voices.Cuts); err != nil {
		return ear.Gallery{}, nil, err
	}
	return voices, faces, nil
}

func addProfile[Profile any](gallery map[string]Profile, name string, stored json.RawMessage) error {
	if len(stored) == 0 {
		return nil
	}
	var profile Profile
	if err := json.Unmarshal(stored, &profile); err != nil {
		return fmt.Errorf("read a member's profile: %w", err)
	}
	gallery[name] = profile
	return nil
}
