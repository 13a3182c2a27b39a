package agents

// A Terminal is where a run's host takes its keys. The zero Terminal is none.
type Terminal struct {
	AgentPID   int    `json:"agent_pid,omitempty"`
	AgentStart string `json:"agent_start,omitempty"` // tells it from a later process with the same id
	Device     string `json:"device,omitempty"`
	Program    string `json:"program,omitempty"` // tmux, Terminal or iTerm2
	TmuxSocket string `json:"tmux_socket,omitempty"`
	TmuxPID    int    `json:"tmux_pid,omitempty"`
	TmuxPane   string `json:"tmux_pane,omitempty"`
}
