package app

import "github.com/sotto/sotto/internal/agents/desk"

// Agents is the coding agents' desk, which is the same from one assistant to the next.
func (a *Assistant) Agents() *desk.Desk { return a.desk }

func (l *live) Agents() *desk.Desk { return l.current.Load().Agents() }
