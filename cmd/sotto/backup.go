package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"github.com/sotto/sotto/internal/backup"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("backup", "Household", "Write the home, or one member, to a file encrypted under a passphrase.", &backupCommand{})
}

type backupCommand struct {
	File       string         `arg:"" help:"The file to make. It must not exist."`
	Member     *string        `placeholder:"NAME" help:"Only this member, to carry them to another home."`
	Passphrase passphraseFlag `embed:""`
}

func (cmd *backupCommand) Run(ctx context.Context, c *console) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	return withStore(ctx, besideDaemon, func(s *store.Store) error {
		err := createPrivate(cmd.File, func(w io.Writer) error {
			passphrase, err := cmd.Passphrase.readNew(ctx, c)
			if err != nil {
				return err
			}
			if cmd.Member == nil {
				return backup.Write(ctx, w, passphrase, h, s, time.Now())
			}
			export, err := personal.GatherOnMachine(ctx, s, time.Now(), *cmd.Member)
			if err != nil {
				return err
			}
			return backup.WriteMember(w, passphrase, export)
		})
		if err == nil {
			c.print(fields{"file": cmd.File, "member": cmd.Member}, "Wrote %s. Keep its passphrase somewhere else: nothing can open it without.", cmd.File)
		}
		return err
	}, func() error { return errors.New("there is nothing to back up yet") })
}

// createPrivate makes a new file that only its user can read. It appears whole, or not at all.
func createPrivate(path string, write func(io.Writer) error) error {
	if err := checkFree(path); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if failed, ok := errors.AsType[*fs.PathError](err); ok { // which names a temporary file
		return fmt.Errorf("%s cannot be made: %w", path, failed.Err)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if err := write(file); err != nil {
		return err
	}
	if err := checkFree(path); err != nil { // again, since a prompt may have waited for hours
		return err
	}
	if err := file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	return store.SyncPath(filepath.Dir(path))
}

func checkFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already: choose another name", path)
	}
	return nil
}
