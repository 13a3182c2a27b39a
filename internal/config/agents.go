package config

import (
	"slices"
	"strings"
)

// Agents lets coding agents that run as other users reach this daemon. The zero value admits only its own user.
type Agents struct {
	Users  []string `yaml:"users"`  // names or numbers
	Socket string   `yaml:"socket"` // in a folder that they can enter, and only the daemon can write
}

func (a *Agents) tidy() {
	a.Socket = strings.TrimSpace(a.Socket)
	for i, user := range a.Users {
		a.Users[i] = strings.TrimSpace(user)
	}
}

func (a Agents) check() *problem {
	switch {
	case slices.Contains(a.Users, ""):
		return &problem{"agents.users", "has an empty name"}
	case len(a.Users) > 0 && a.Socket == "":
		return &problem{"agents.users", "needs agents.socket: a path that those users can reach"}
	}
	return nil
}

func (a Agents) loosenings(next Agents) (all []string) {
	for _, user := range next.Users {
		if !slices.Contains(a.Users, user) {
			all = append(all, "Take agents' calls from the user "+user)
		}
	}
	return all
}

func (a Agents) noLooserThan(limit Agents) Agents {
	a.Users = slices.DeleteFunc(slices.Clone(a.Users), func(user string) bool { return !slices.Contains(limit.Users, user) })
	return a
}
