package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/store"
)

// reportUnfinished leaves word of each action that a crash cut off in its requester's inbox, or in the owners'
// if no member asked. Nothing is tried again. It returns who was told.
func (d Daemon) reportUnfinished(ctx context.Context, s *store.Store) (told []string, err error) {
	members, err := s.Members(ctx)
	if err != nil {
		return nil, err
	}
	err = s.CloseUnfinished(ctx, func(e store.Entry) (store.Entry, error) {
		what := e.Type
		if len(e.Targets) > 0 {
			what += " on " + strings.Join(e.Targets, ", ")
		}
		text := fmt.Sprintf("I was cut off during %s, asked for in the %s on %s. I can't tell whether it was done, and I won't try again. It is entry %d of the ledger.",
			what, e.Room, e.Time.Format("2 January at 15:04"), e.ID)
		for _, m := range members {
			if m.Name == e.Member || e.Member == "" && m.Role == store.RoleOwner {
				if err := s.Deliver(ctx, time.Now(), m.Name, text); err != nil {
					return e, err
				}
				told = append(told, m.Name)
			}
		}
		d.Note(fmt.Sprintf("Sotto stopped during an action, whose outcome is unknown: see `sotto ledger why %d`.", e.ID))
		// The hash was read back keyed, and would be keyed twice.
		e.Time, e.Kind, e.Cause, e.Proof, e.ActionHash = time.Now(), store.KindFailed, store.CauseUnknown, "", nil
		return e, nil
	})
	slices.Sort(told)
	return slices.Compact(told), err
}
