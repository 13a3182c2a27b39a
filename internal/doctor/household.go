package doctor

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/store"
)

// configuration returns the defaults in place of broken settings, so that the rest can still be examined.
func (e examination) configuration() config.Config {
	settings, err := config.Load(e.home.ConfigFile)
	e.need("configuration", fileOrDefaults(e.home.ConfigFile), err)
	if err != nil {
		return config.Default()
	}
	return settings
}

func (e examination) policy() {
	_, err := config.LoadPolicy(e.home.PolicyFile)
	e.need("policy", fileOrDefaults(e.home.PolicyFile), err)
}

func fileOrDefaults(path string) string {
	if _, err := os.Stat(path); err != nil {
		return "the defaults; there is no " + path
	}
	return path
}

func (e examination) data(ctx context.Context, settings config.Config) {
	const database, ledger = "key and database", "ledger"
	if !store.Exists(e.home) {
		e.found(database, OK, "none yet; the first start or enrolment makes them in "+e.home.DataDir)
		e.found(ledger, OK, "empty")
		e.owner(nil)
		e.found(httpsCheck, OK, noHTTPS)
		e.found(houseCheck, OK, practiceHouse)
		return
	}
	s, err := store.OpenReadOnly(ctx, e.home)
	if err != nil {
		e.found(database, Broken, err.Error())
		return
	}
	defer s.Close()
	if err := s.Check(ctx); err != nil {
		e.found(database, Broken, err.Error())
		return
	}
	members, membersErr := s.Members(ctx)
	e.need(database, "the key opens "+e.home.DataDir, membersErr)
	entries, err := s.VerifyLedger(ctx)
	e.want(ledger, fmt.Sprint("intact; entries checked: ", entries), "bring back a backup with `sotto restore`", err)
	if membersErr == nil {
		e.owner(members)
		e.https(ctx, s, settings.Listen)
		e.house(ctx, s)
	}
}

func (e examination) owner(members []store.Member) {
	owners := slices.DeleteFunc(members, func(m store.Member) bool { return m.Role != store.RoleOwner })
	switch {
	case len(owners) == 0:
		e.found("owner", Off, "everyone is a guest: open the link that `sotto serve` prints, or run `sotto enroll NAME --owner`")
	case !slices.ContainsFunc(owners, func(m store.Member) bool { return len(m.Voice) > 0 }):
		e.found("owner", Off, "no owner is known by voice: run `sotto enroll NAME --voice FILE`")
	default:
		e.found("owner", OK, "enrolled")
	}
}
