package notify

import (
	"context"
	"maps"

	"github.com/sotto/sotto/internal/store"
)

// HostsOf lists the servers through which a member gets notices. Topics and endpoints are credentials, and are left out.
func HostsOf(ctx context.Context, s *store.Store, member string) (hosts []string, err error) {
	var all map[string]channels
	_, err = s.Setting(ctx, channelsSetting, &all)
	if ntfy := all[member].Ntfy; ntfy != nil {
		hosts = append(hosts, hostOf(ntfy.Server))
	}
	for _, browser := range all[member].Push {
		hosts = append(hosts, hostOf(browser.Endpoint))
	}
	return hosts, err
}

// Forget erases the ways to reach a member.
func Forget(ctx context.Context, s *store.Store, member string) error {
	return store.EditSetting(ctx, s, channelsSetting, func(all *map[string]channels) {
		maps.DeleteFunc(*all, func(name string, _ channels) bool { return store.SameName(name, member) })
	})
}
