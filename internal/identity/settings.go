package identity

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/store"
)

const configSetting = "signed settings"

// SignedSettings returns the settings to put in force: the file's, less whatever loosens a Guarded house.
// That waits, and is told in plain words.
func SignedSettings(ctx context.Context, s *store.Store, file config.Config) (_ config.Config, waiting []string, err error) {
	var signed config.Config
	if found, err := s.Setting(ctx, configSetting, &signed); err != nil || !found {
		return file, nil, err
	}
	if guarded, err := Guarded(ctx, s); err != nil || !guarded {
		return file, nil, err
	}
	inForce := file.NoLooserThan(signed)
	return inForce, inForce.Loosenings(file), nil
}

// SignSettings makes these the settings that an edit is judged against. They were signed, or came from SignedSettings.
func SignSettings(ctx context.Context, s *store.Store, c config.Config) error {
	return s.PutSetting(ctx, configSetting, c)
}

func (s *Service) heldSettings(ctx context.Context) ([]heldChange, error) {
	path := s.house.Home().ConfigFile
	file, err := config.Load(path)
	if err != nil {
		return nil, nil //nolint:nilerr // a file that does not read changes nothing
	}
	inForce, waiting, err := SignedSettings(ctx, s.store, file)
	if err != nil || len(waiting) == 0 {
		return nil, err
	}
	exactly, err := json.Marshal(file)
	return []heldChange{{
		ID:      fmt.Sprintf("%x", sha256.Sum256(exactly)),
		Summary: "Put the edited config.yaml in force: " + strings.Join(waiting, "; "),
		apply:   func(ctx context.Context) error { return SignSettings(ctx, s.store, file) },
		discard: func(context.Context) error { return restoreSettings(path, inForce) },
	}}, err
}

// restoreSettings undoes only the edits that wait, and keeps the edited file beside the new one.
func restoreSettings(path string, inForce config.Config) error {
	draft, err := config.Edit(path, func(c *config.Config) error {
		*c = c.NoLooserThan(inForce)
		return nil
	})
	if err != nil {
		return invalid(err.Error())
	}
	edited, err := os.ReadFile(path)
	if err == nil {
		err = config.WriteFile(path+".discarded", edited)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return draft.Write()
}
