package app

import (
	"fmt"
	"net"
	"os/user"
	"strconv"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/server/socket"
)

// Agents is the coding agents' desk, which is the same from one assistant to the next.
func (a *Assistant) Agents() *desk.Desk { return a.desk }

func (l *live) Agents() *desk.Desk { return l.current.Load().Agents() }

// shareSocket listens for the agents of other users.
func shareSocket(c config.Agents) (net.Listener, error) {
	var ids []int
	for _, name := range c.Users {
		if found, err := user.Lookup(name); err == nil {
			name = found.Uid
		}
		id, err := strconv.Atoi(name)
		if err != nil {
			return nil, fmt.Errorf("agents.users: there is no user %.40q", name)
		}
		ids = append(ids, id)
	}
	return socket.Share(c.Socket, ids)
}
