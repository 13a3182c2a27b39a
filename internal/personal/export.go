package personal

import (
	"context"
	"errors"
	"time"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/notify"
	"github.com/sotto/sotto/internal/store"
)

const exportFormat = 1

// An Export is everything that is kept of one member, as JSON. It holds no credential.
type Export struct {
	Format int          `json:"format"`
	Made   time.Time    `json:"made"`
	Member store.Member `json:"member"`
	store.Belongings
	store.Traces
	Browsers       []identity.Browser `json:"browsers"`
	NoticeHosts    []string           `json:"notice_hosts"`
	StandingAllows []desk.Standing    `json:"standing_allows"`
	Held           []enrol.Held       `json:"held_enrolments"`
}

// Gather returns a member's export. The caller has made sure who is asking.
func Gather(ctx context.Context, s *store.Store, now time.Time, name string) (Export, error) {
	m, found, err := s.Member(ctx, name)
	if err != nil {
		return Export{}, err
	} else if !found {
		return Export{}, ErrNoMember
	}
	e := Export{Format: exportFormat, Made: now, Member: m}
	var errs [6]error
	e.Belongings, errs[0] = s.Belongings(ctx, m.Name)
	e.Traces, errs[1] = s.Traces(ctx, m.Name)
	e.Browsers, errs[2] = identity.BrowsersOf(ctx, s, m.Name)
	e.NoticeHosts, errs[3] = notify.HostsOf(ctx, s, m.Name)
	e.StandingAllows, errs[4] = desk.StoredAllows(ctx, s, m.Name)
	e.Held, errs[5] = heldFor(ctx, s, m.Name)
	e.Transcripts, e.Inbox, e.Agenda = list(e.Transcripts), list(e.Inbox), list(e.Agenda)
	e.Keys, e.Requests, e.Ledger, e.Incidents = list(e.Keys), list(e.Requests), list(e.Ledger), list(e.Incidents)
	e.Browsers, e.NoticeHosts, e.StandingAllows, e.Held = list(e.Browsers), list(e.NoticeHosts), list(e.StandingAllows), list(e.Held)
	return e, errors.Join(errs[:]...)
}

// list makes an empty one read as [], and not as null.
func list[T any](values []T) []T { return append([]T{}, values...) }

// GatherOnMachine is Gather for someone at the command line, who may not be the member. So it is recorded, and the member is told.
func GatherOnMachine(ctx context.Context, s *store.Store, now time.Time, name string) (Export, error) {
	e, err := Gather(ctx, s, now, name)
	if err == nil {
		_, err = s.Append(ctx, store.Entry{Time: now, Kind: store.KindExported, Member: e.Member.Name})
	}
	if err == nil {
		err = s.Deliver(ctx, now, e.Member.Name, "A copy of everything that Sotto keeps of you was made on its machine.")
	}
	if err != nil {
		return Export{}, err
	}
	return e, nil
}
