package identity

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/store"
)

// BrowsersOf lists the browsers that are paired for a member.
func BrowsersOf(ctx context.Context, s *store.Store, member string) (theirs []Browser, err error) {
	st, err := loadState(ctx, s)
	for _, b := range st.Browsers {
		if store.SameName(b.Member, member) {
			theirs = append(theirs, b.Browser)
		}
	}
	return theirs, err
}

// Forget erases a member's phones, sign-ins and links from the store. A running Service drops its own copy at the next rebuild.
func Forget(ctx context.Context, s *store.Store, member string) error {
	return store.EditSetting(ctx, s, stateSetting, func(st *state) {
		st.Browsers = slices.DeleteFunc(st.Browsers, func(b keptBrowser) bool { return store.SameName(b.Member, member) })
		st.Watchers = slices.DeleteFunc(st.Watchers, func(w watcher) bool { return store.SameName(w.Member, member) })
		st.Links = slices.DeleteFunc(st.Links, func(l link) bool { return store.SameName(l.Member, member) })
	})
}

// Restored ends every cookie and link in a store that comes from a backup, and tells the household.
// If the home that it replaces was Guarded, it is too.
func Restored(ctx context.Context, s *store.Store, now time.Time, guarded bool) error {
	st, err := loadState(ctx, s)
	if err != nil {
		return err
	}
	st.Browsers, st.Watchers, st.Links = nil, nil, nil
	st.Claimed, st.Restored = st.Claimed || guarded, now
	if err := TellOwners(ctx, s, now, restoreNotice(now)); err != nil {
		return err
	}
	if _, err := s.Append(ctx, store.Entry{Time: now, Kind: store.KindRestored}); err != nil {
		return err
	}
	return s.PutSetting(ctx, stateSetting, st)
}

// KeepSigned gives a store that comes from a backup the policy and settings that are in force in the Guarded home
// that it replaces, so that the backup's files are judged like any edit. It reports whether the backup's differed.
func KeepSigned(ctx context.Context, s, replaced *store.Store) (differed bool, err error) {
	for _, key := range []string{policySetting, configSetting} {
		inForce, inBackup := json.RawMessage("null"), json.RawMessage("null") // no policy is the default one
		found, err := replaced.Setting(ctx, key, &inForce)
		_, unread := s.Setting(ctx, key, &inBackup)
		if err = errors.Join(err, unread); err != nil {
			return differed, err
		}
		if bytes.Equal(inForce, inBackup) || key == configSetting && !found {
			continue
		}
		if err := s.PutSetting(ctx, key, inForce); err != nil {
			return differed, err
		}
		differed = true
	}
	return differed, nil
}

func restoreNotice(at time.Time) string {
	return "This home was restored from a backup on " + at.Local().Format(noticeTime) +
		". Check Members, and Devices and keys: what changed after the backup may be undone."
}
