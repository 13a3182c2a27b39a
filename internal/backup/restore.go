package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
)

// ErrOneMember means that a member's backup was offered as a whole home.
var ErrOneMember = errors.New("this backup holds one member: say who, with --member")

// A Report says what a restore did.
type Report struct {
	Made     time.Time `json:"made"`               // the backup
	Kept     []string  `json:"kept"`               // where the things that it replaced are now
	Warnings []string  `json:"warnings,omitempty"` // each a sentence
}

func (report *Report) warn(sentence string) { report.Warnings = append(report.Warnings, sentence) }

// Restore replaces a home with a backup. The daemon must be stopped. Nothing changes until the whole file
// has been read and checked, and whatever is replaced is kept.
func Restore(ctx context.Context, r io.Reader, p Passphrase, h home.Home, now time.Time) (report Report, err error) {
	err = withUnpacked(r, p, h, func(c contents, staged home.Home) error {
		if c.files[memberEntry] != nil {
			return ErrOneMember
		}
		report = Report{Made: c.Made, Kept: []string{}}
		swap := replacement{home: h, staged: staged, files: c.files, suffix: now.UTC().Format("before-restore-20060102T150405Z")}
		err := withStaged(ctx, staged, func(s *store.Store) error {
			if err := report.inspect(ctx, s); err != nil {
				return err
			}
			swap.sameKey = s.HasKey(h)
			if err := swap.keep(&report); err != nil {
				return fmt.Errorf("what is there could not be kept, so nothing was restored: %w", err)
			}
			return report.settle(ctx, s, h, now)
		})
		if err != nil && len(report.Kept) > 0 {
			return fmt.Errorf("%w; the home is as it was, and the copies %q can be deleted", store.Advise(err), report.Kept)
		} else if err != nil {
			return err
		}
		if err := swap.install(); err != nil {
			return fmt.Errorf("the restore stopped part way, so run it again; what was there is kept as %q: %w", report.Kept, err)
		}
		return nil
	})
	return report, err
}

// RestoreMember brings back one member, from their own backup or from a whole home's, and leaves the rest of the home as it is.
// It returns the name as the backup spells it, and whether the enrolment waits for a signature.
func RestoreMember(ctx context.Context, r io.Reader, p Passphrase, h home.Home, now time.Time, name string) (spelled string, waits bool, err error) {
	var e personal.Export
	err = withUnpacked(r, p, h, func(c contents, staged home.Home) (err error) {
		if text := c.files[memberEntry]; text == nil {
			err = withStaged(ctx, staged, func(s *store.Store) (err error) {
				e, err = personal.Gather(ctx, s, now, name)
				return err
			})
		} else if json.Unmarshal(text, &e) != nil {
			return ErrDamaged
		}
		if errors.Is(err, personal.ErrNoMember) || err == nil && !store.SameName(e.Member.Name, name) {
			return fmt.Errorf("%w in this backup", personal.ErrNoMember)
		} else if err != nil {
			return err
		}
		return withStore(ctx, h, func(s *store.Store) (err error) {
			waits, err = e.BringBack(ctx, s, now)
			return err
		})
	})
	return e.Member.Name, waits, err
}

// withUnpacked holds the home's lock, and lends out the backup as a home of its own on the same disk.
func withUnpacked(r io.Reader, p Passphrase, h home.Home, use func(contents, home.Home) error) (err error) {
	plain, err := decrypt(r, p)
	if err != nil {
		return err
	}
	unlock, err := h.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	staged := home.Home{DataDir: filepath.Join(h.DataDir, "restoring"), KeyFile: h.KeyFile + ".restoring"}
	tidy := func() error { return errors.Join(os.RemoveAll(staged.DataDir), os.RemoveAll(staged.KeyFile)) }
	defer func() { err = errors.Join(err, tidy()) }()
	if err := errors.Join(tidy(), os.Mkdir(staged.DataDir, 0o700), os.MkdirAll(filepath.Dir(h.KeyFile), 0o700)); err != nil {
		return err
	}
	c, err := unpack(plain, staged.DataDir)
	if key := c.files[keyEntry]; err == nil && key != nil {
		err = writeBytes(staged.KeyFile, key)
	}
	if err != nil {
		return err
	}
	return use(c, staged)
}

func withStore(ctx context.Context, h home.Home, use func(*store.Store) error) error {
	s, err := store.Open(ctx, h)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

// withStaged words a fault as the backup's. The store's own advice would name files that are about to go.
func withStaged(ctx context.Context, staged home.Home, use func(*store.Store) error) error {
	switch err := withStore(ctx, staged, use); {
	case errors.Is(err, store.ErrNewerFormat):
		return ErrNewer
	case errors.Is(err, store.ErrDamaged), errors.Is(err, store.ErrWrongKey):
		return fmt.Errorf("%w (its database cannot be read)", ErrDamaged)
	default:
		return err
	}
}

// inspect refuses a database that is unsound. A break in the ledger never heals, so it is carried over and told.
func (report *Report) inspect(ctx context.Context, s *store.Store) error {
	_, err := s.Members(ctx)
	if err = errors.Join(err, s.Check(ctx)); err != nil {
		return err
	}
	_, err = s.VerifyLedger(ctx)
	if broken, ok := errors.AsType[*store.BrokenLedger](err); ok {
		report.warn("When the backup was made, " + broken.Error())
		return nil
	}
	return err
}
