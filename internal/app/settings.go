package app

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/identity"
)

// adopt puts a file's settings into the set-up, but for those that wait for a signature. Call free when the daemon ends.
// They are recorded only once they work: undoing a classifier that cannot start must not need a running daemon.
func (d Daemon) adopt(ctx context.Context, setup *Setup, file config.Config) (free func(), err error) {
	settings, waiting, err := identity.SignedSettings(ctx, setup.Store, file)
	if err != nil {
		return nil, err
	}
	if len(waiting) > 0 {
		d.Note(fmt.Sprintf("Part of the edited config.yaml is not in force: %s. %s", strings.Join(waiting, "; "), whereToSign))
	}
	guard, free := setup.Privacy, func() {}
	if guard == nil || !reflect.DeepEqual(settings.Privacy, setup.Config.Privacy) {
		if guard, free, err = NewPrivacy(d.Library, settings.Privacy); err != nil {
			return nil, err
		}
	}
	if err := identity.SignSettings(ctx, setup.Store, settings); err != nil {
		free()
		return nil, err
	}
	setup.Config, setup.Privacy = settings, guard
	return free, nil
}

// rereadSettings keeps those in force if the file's cannot be used. The caller holds changing.
func (l *live) rereadSettings() error {
	file, err := config.Load(l.daemon.Home.ConfigFile)
	if err != nil {
		return err
	}
	free, err := l.daemon.adopt(l.life, &l.setup, file)
	if err == nil {
		l.frees = append(l.frees, free)
	}
	return err
}
