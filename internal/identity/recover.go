package identity

import (
	"context"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/store"
)

// Recover issues a link by which an owner enrols a new passkey, and tells the household. The daemon must be stopped.
// It returns the link at the settled address, if there is one, and at the loopback listener.
func Recover(ctx context.Context, s *store.Store, now time.Time, listener string, admitSynced bool) (urls []string, expires time.Time, err error) {
	st, err := loadState(ctx, s)
	if err != nil {
		return nil, expires, err
	}
	if err := st.announceRecovery(ctx, s, now); err != nil {
		return nil, expires, err
	}
	expires = now.Add(linkLife)
	token := st.issue(link{Kind: linkRecovery, Expires: expires})
	st.HardwareOnly = st.HardwareOnly && !admitSynced
	if st.Address != "" {
		urls = append(urls, keyURL(st.Address, token))
	}
	urls = append(urls, keyURL(localOrigin(listener), token))
	return slices.Compact(urls), expires, s.PutSetting(ctx, stateSetting, st)
}

func (st *state) announceRecovery(ctx context.Context, s *store.Store, now time.Time) error {
	st.Recovered = now
	if err := TellOwners(ctx, s, now, recoveryNotice(now)); err != nil {
		return err
	}
	_, err := s.Append(ctx, store.Entry{Time: now, Kind: store.KindRecovery})
	return err
}

// TellOwners leaves word in each owner's inbox of something done on the machine itself.
func TellOwners(ctx context.Context, s *store.Store, now time.Time, text string) error {
	members, err := s.Members(ctx)
	if err != nil {
		return err
	}
	for _, owner := range (roll{members: members}).owners() {
		if err := s.Deliver(ctx, now, owner, text); err != nil {
			return err
		}
	}
	return nil
}

const noticeTime = "2 January at 15:04"

func recoveryNotice(at time.Time) string {
	return "A recovery link for an owner’s passkey was issued on " + at.Local().Format(noticeTime) +
		". If that was none of you, check Devices and keys."
}
