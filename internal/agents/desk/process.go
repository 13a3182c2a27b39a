package desk

import "slices"

const maxAncestors = 32

// A process is told from a later one with the same id by when it started. The zero process is not known.
type process struct {
	PID   int    `json:"pid"`
	Start string `json:"start"`
}

type processInfo struct {
	process
	parent int
	name   string
}

var shells = []string{"sh", "bash", "dash", "zsh", "fish", "ksh"}

// hostOf binds a caller to its host: the process that it claims, if that is the peer or an ancestor of it,
// and otherwise the nearest ancestor that is no shell. So a process can speak only for a host that it runs under.
func hostOf(peer, claimed int) (nearest process) {
	pid := peer
	for range maxAncestors {
		info, ok := inspect(pid)
		if !ok {
			break
		}
		if pid == claimed {
			return info.process
		}
		if nearest.PID == 0 && pid != peer && !slices.Contains(shells, info.name) {
			nearest = info.process
		}
		pid = info.parent
	}
	return nearest
}

func (p process) gone() bool {
	if p.PID == 0 {
		return false
	}
	info, _ := inspect(p.PID)
	return info.process != p
}
