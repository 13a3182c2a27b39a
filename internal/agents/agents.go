// Package agents holds what the parts that guard coding agents have in common.
//
// A host's hook or the MCP proxy turns what an agent wants into a Call. Package judge gives it a Verdict.
// What is held goes over the link to the daemon's desk, and there through the gate.
package agents

import "encoding/json"

// A Host is a program that runs an agent.
type Host string

// The hosts.
const (
	ClaudeCode Host = "claude-code"
	Codex      Host = "codex"
	Gemini     Host = "gemini"
	MCPClient  Host = "mcp" // whatever is behind `sotto mcp wrap`
)

// A Run is one session of one agent.
type Run struct {
	Host     Host     `json:"host"`
	ID       string   `json:"id"`
	Project  string   `json:"project"`
	Terminal Terminal `json:"terminal,omitzero"`
}

// A Kind is what a tool does, whatever its host calls it. The zero Kind is not known, and so is held.
type Kind string

// The kinds.
const (
	Shell    Kind = "shell"    // runs Command
	Read     Kind = "read"     // reads or searches Paths
	Write    Kind = "write"    // creates or edits Paths
	Delete   Kind = "delete"   // removes Paths
	Fetch    Kind = "fetch"    // gets URLs, or searches the web
	MCP      Kind = "mcp"      // calls Tool on Server
	Internal Kind = "internal" // stays within the host: a plan, a question, a subagent
)

// A Call is one use of a tool that an agent wants.
type Call struct {
	Run     Run             `json:"run"`
	Folder  string          `json:"folder"` // the working one
	Kind    Kind            `json:"kind"`
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input,omitempty"` // whole, as the host gave it
	Command string          `json:"command,omitempty"`
	Paths   []string        `json:"paths,omitempty"`
	URLs    []string        `json:"urls,omitempty"`
	Server  string          `json:"server,omitempty"`
	Origin  string          `json:"origin,omitempty"` // set once outside content has entered the run: "a web page"
}

// A Ruling is what a call needs. The zero Ruling holds it.
type Ruling uint8

// The rulings.
const (
	Hold Ruling = iota // until its owner signs
	Pass               // it needs no proof, and the host's own rules apply
	Deny               // no proof will do
)

// A Verdict is a ruling and its grounds.
type Verdict struct {
	Ruling  Ruling `json:"ruling"`
	Concern string `json:"concern,omitempty"` // a short fixed code, fit for the ledger: "delete"
	Reason  string `json:"reason,omitempty"`  // completes "it wants to": "delete notes.txt"
	Also    string `json:"also,omitempty"`    // the call's other concerns, with spaces between
}

// An Answer is the last word on a call. The zero Answer denies it.
type Answer struct {
	Proceed bool   `json:"proceed"`
	Signed  bool   `json:"signed,omitempty"` // its owner allowed it, so the host need not ask again
	Reason  string `json:"reason,omitempty"` // for the agent
}

// A Happening is a change in what a run is doing.
type Happening string

// The happenings.
const (
	Started  Happening = "started"
	Working  Happening = "working" // it has been given a prompt, or has used a tool
	Asking   Happening = "asking"  // the host shows a question of its own
	Finished Happening = "finished"
	Ended    Happening = "ended"
)

// News is a happening in a run.
type News struct {
	Run  Run       `json:"run"`
	What Happening `json:"what"`
	Text string    `json:"text,omitempty"` // the agent's own words, which are outside text
}
