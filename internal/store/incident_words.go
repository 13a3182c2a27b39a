package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"
)

// askedErasedSetting names the last incident whose words have expired, so that Prune opens each file once.
const askedErasedSetting = "incidents without words"

func everyIncident(string) bool { return true }

// editIncidents rewrites the files that an edit changes, and deletes those that it leaves no refusal.
// A damaged file is left alone.
func (s *Store) editIncidents(picks func(name string) bool, edit func(*Incident)) error {
	paths, err := s.IncidentFiles()
	for _, path := range paths {
		if picks(filepath.Base(path)) {
			err = errors.Join(err, s.editIncident(path, edit))
		}
	}
	return err
}

func (s *Store) editIncident(path string, edit func(*Incident)) error {
	unlock, err := s.lock() // or one edit could put back what another has erased
	if err != nil {
		return err
	}
	defer unlock()
	before, err := s.ReadIncident(path)
	if errors.Is(err, ErrDamaged) || errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	after := before
	after.Refusals = slices.Clone(before.Refusals)
	switch edit(&after); {
	case reflect.DeepEqual(before, after):
		return nil
	case len(after.Refusals) == 0 && len(before.Refusals) > 0:
		return errors.Join(os.Remove(path), syncPath(filepath.Dir(path)))
	}
	return s.sealIncident(path, after)
}

// eraseAsked erases from the incidents those of a member's words that match.
func (s *Store) eraseAsked(member string, matches func(text string) bool) error {
	return s.editIncidents(everyIncident, func(incident *Incident) {
		for i, r := range incident.Refusals {
			if SameName(r.Member, member) && matches(r.Asked) {
				incident.Refusals[i].Asked = ""
			}
		}
	})
}

// expireAsked erases the words of the incidents that are older than transcripts may be.
func (s *Store) expireAsked(ctx context.Context, now time.Time) error {
	days, err := s.RetentionDays(ctx)
	if err != nil {
		return err
	}
	var done string
	if _, err := s.Setting(ctx, askedErasedSetting, &done); err != nil {
		return err
	}
	due := now.Add(-time.Duration(days) * day).UTC().Format(incidentStamp)
	if done > due { // the clock was set back, or more is kept now
		done = ""
	}
	last := done
	err = s.editIncidents(func(name string) bool {
		if name <= done || name >= due {
			return false
		}
		last = name
		return true
	}, func(incident *Incident) {
		for i := range incident.Refusals {
			incident.Refusals[i].Asked = ""
		}
	})
	if err != nil || last == done {
		return err
	}
	return s.PutSetting(ctx, askedErasedSetting, last)
}
