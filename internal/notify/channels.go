package notify

import (
	"context"
	"maps"
	"slices"
)

const (
	channelsSetting  = "notices"
	maxSubscriptions = 8 // for each member; a new one displaces the oldest
)

// channels are the ways to reach one member.
type channels struct {
	Ntfy *Ntfy
	Push []subscriber
}

type subscriber struct {
	Subscription
	Browser string // the paired phone that it ends with, if one made it
}

func (c channels) empty() bool { return c.Ntfy == nil && len(c.Push) == 0 }

func (c *channels) dropPush(endpoint string) {
	c.Push = slices.DeleteFunc(c.Push, func(s subscriber) bool { return s.Endpoint == endpoint })
}

// load leaves out the subscriptions of revoked browsers.
func (n *Notifier) load(ctx context.Context) (map[string]channels, error) {
	all := map[string]channels{}
	if _, err := n.Settings.Setting(ctx, channelsSetting, &all); err != nil {
		return nil, err
	}
	for member, c := range all {
		c.Push = slices.DeleteFunc(c.Push, func(s subscriber) bool { return s.Browser != "" && !n.Paired(s.Browser) })
		all[member] = c
	}
	return all, nil
}

func (n *Notifier) channelsOf(ctx context.Context, member string) (channels, error) {
	all, err := n.load(ctx)
	return all[member], err
}

func (n *Notifier) editAll(ctx context.Context, edit func(all map[string]channels)) error {
	n.editing.Lock()
	defer n.editing.Unlock()
	all, err := n.load(ctx)
	if err != nil {
		return err
	}
	edit(all)
	maps.DeleteFunc(all, func(_ string, c channels) bool { return c.empty() })
	return n.Settings.PutSetting(ctx, channelsSetting, all)
}

func (n *Notifier) edit(ctx context.Context, member string, edit func(*channels)) error {
	return n.editAll(ctx, func(all map[string]channels) {
		c := all[member]
		edit(&c)
		all[member] = c
	})
}

func (n *Notifier) setNtfy(ctx context.Context, member string, topic *Ntfy) error {
	return n.edit(ctx, member, func(c *channels) { c.Ntfy = topic })
}

func (n *Notifier) subscribe(ctx context.Context, member string, s subscriber) error {
	return n.edit(ctx, member, func(c *channels) {
		c.dropPush(s.Endpoint)
		c.Push = append(c.Push[max(0, len(c.Push)+1-maxSubscriptions):], s)
	})
}

func (n *Notifier) unsubscribe(ctx context.Context, member, endpoint string) error {
	return n.edit(ctx, member, func(c *channels) { c.dropPush(endpoint) })
}

// KeepOnly erases the channels of everyone but these members.
func (n *Notifier) KeepOnly(ctx context.Context, members []string) error {
	return n.editAll(ctx, func(all map[string]channels) {
		maps.DeleteFunc(all, func(member string, _ channels) bool { return !slices.Contains(members, member) })
	})
}
