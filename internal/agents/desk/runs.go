package desk

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/store"
)

// A State is how a run stands.
type State string

// The states.
const (
	Working State = "working"
	Asking  State = "asking" // the host shows a question of its own
	Holding State = "held"
	Idle    State = "idle"
	Paused  State = "paused"
	Gone    State = "gone"
)

// A Run is one session of an agent, in one process.
type Run struct {
	ID       string          `json:"id"`
	Host     agents.Host     `json:"host"`
	Name     string          `json:"name"` // speakable: "Claude in shop"
	Project  string          `json:"project"`
	Doing    string          `json:"doing"` // completes "it is"
	State    State           `json:"state"`
	Terminal agents.Terminal `json:"-"`
	Owner    string          `json:"owner"`
	Seen     time.Time       `json:"seen"`
}

type run struct {
	id       string
	session  string // the same in each process that takes the session up, so that a pause follows it
	host     agents.Host
	project  string
	process  hostProcess
	terminal agents.Terminal
	activity State
	doing    string
	seen     time.Time
	paused   bool
	denials  map[string]int       // by call
	signed   map[string]time.Time // by call: when the hook was told
}

var hostNames = map[agents.Host]string{agents.ClaudeCode: "Claude", agents.Codex: "Codex", agents.Gemini: "Gemini", agents.MCPClient: "An agent"}

var activities = map[agents.Kind]string{
	agents.Shell: "running commands", agents.Read: "reading files", agents.Write: "editing files",
	agents.Delete: "deleting files", agents.Fetch: "reading the web", agents.MCP: "using a tool",
}

// visit finds or makes the run of a caller. It is nil if the claim is malformed or there is no room.
func (d *Desk) visit(claim agents.Run, host hostProcess) *run {
	if hostNames[claim.Host] == "" || jsonSize(claim) > 2*maxNameBytes {
		return nil
	}
	session := digest(claim.Host, claim.ID)
	id := digest(session, host)[:12]
	r := d.runs[id]
	if r == nil {
		if len(d.runs) >= maxRuns && !d.evict() {
			return nil
		}
		r = &run{id: id, session: session, host: claim.Host, process: host, activity: Idle, paused: d.isPaused(claim)}
		d.runs[id] = r
	}
	r.project, r.seen = cmp.Or(r.project, claim.Project), d.loop.Now()
	if host.PID != 0 && claim.Terminal.AgentPID == host.PID {
		r.terminal = claim.Terminal
	}
	return r
}

// evict forgets the run that was seen longest ago, but none that is paused or waits.
func (d *Desk) evict() bool {
	var oldest *run
	for _, r := range d.runs {
		if !r.paused && (oldest == nil || r.seen.Before(oldest.seen)) && d.countCalls(r) == 0 {
			oldest = r
		}
	}
	if oldest != nil {
		d.end(oldest)
		delete(d.runs, oldest.id)
	}
	return oldest != nil
}

func (d *Desk) isPaused(claim agents.Run) bool {
	session := digest(claim.Host, claim.ID)
	for _, r := range d.runs {
		if r.paused && r.session == session {
			return true
		}
	}
	return false
}

func (d *Desk) view(r *run) Run {
	v := Run{
		ID: r.id, Host: r.host, Name: hostNames[r.host], Project: r.project, Doing: r.doing, State: r.activity,
		Terminal: r.terminal, Owner: d.owner, Seen: r.seen,
	}
	words := strings.FieldsFunc(filepath.Base(r.project), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if len(words) > 0 {
		v.Name += fmt.Sprintf(" in %.40s", strings.Join(words, " "))
	}
	for _, h := range d.calls {
		if h.run == r && h.waits() {
			v.State, v.Doing = Holding, "waiting for approval"
		}
	}
	if r.paused {
		v.State, v.Doing = Paused, "paused"
	}
	return v
}

// Runs lists the runs, the latest seen first.
func (d *Desk) Runs() []Run {
	d.mu.Lock()
	defer d.mu.Unlock()
	list := []Run{}
	for _, r := range d.runs {
		list = append(list, d.view(r))
	}
	slices.SortFunc(list, func(a, b Run) int { return cmp.Or(b.Seen.Compare(a.Seen), cmp.Compare(a.ID, b.ID)) })
	return list
}

// Tell takes news from the process with the id peer, which is 0 if the system does not tell.
func (d *Desk) Tell(peer int, news agents.News) {
	host := hostOf(peer, news.Run.Terminal.AgentPID)
	d.mu.Lock()
	defer d.mu.Unlock()
	r := d.visit(news.Run, host)
	if r == nil {
		return
	}
	text := fmt.Sprintf("%.*s", maxTextRunes, news.Text)
	switch news.What {
	case agents.Started:
		d.setActivity(r, Idle, "waiting for a prompt")
	case agents.Working:
		d.setActivity(r, Working, "working")
	case agents.Asking:
		d.setActivity(r, Asking, "asking a question")
		d.notify(NoticeWaiting, r, text, "")
	case agents.Finished:
		d.setActivity(r, Idle, "waiting for a prompt")
		d.notify(NoticeFinished, r, text, "")
	case agents.Ended:
		d.end(r)
	}
}

func (d *Desk) setActivity(r *run, activity State, doing string) {
	changed := r.activity != activity
	if r.activity, r.doing = activity, doing; changed {
		d.notify(NoticeChanged, r, "", "")
	}
}

// end takes with it all that was allowed for the run.
func (d *Desk) end(r *run) {
	for _, h := range d.calls {
		if h.run == r {
			d.drop(h, causeGone, toldGone)
		}
	}
	d.standing = slices.DeleteFunc(d.standing, func(s *standing) bool { return s.Run == r.id })
	r.signed = nil
	d.setActivity(r, Gone, "no longer running")
}

// Pause denies all of a run's calls from now on. Anyone may, and it holds whatever the state of the disk.
func (d *Desk) Pause(id string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	r := d.runs[id]
	if r == nil {
		return ErrNotFound
	}
	d.pause(r, "")
	return nil
}

func (d *Desk) pause(r *run, why string) {
	if r.paused {
		return
	}
	d.setPaused(r, true)
	for _, h := range d.calls {
		if h.run.paused {
			d.drop(h, causePaused, toldPaused)
		}
	}
	d.saveSoon()
	d.record(store.Entry{Kind: store.KindRevoked, Type: "agent.pause", Targets: []string{string(r.host)}})
	d.notify(NoticePaused, r, why, "")
}

func (d *Desk) setPaused(r *run, paused bool) {
	for _, other := range d.runs {
		if other.session == r.session {
			other.paused, other.denials, other.signed = paused, nil, nil
		}
	}
	d.unsaved = true
}

// Resume ends a pause, once that is in the ledger. The caller has checked an owner's signature.
func (d *Desk) Resume(ctx context.Context, id string) error {
	d.mu.Lock()
	r, g := d.runs[id], d.gate
	d.mu.Unlock()
	if r == nil {
		return ErrNotFound
	}
	entry := store.Entry{Time: d.loop.Now(), Kind: store.KindSigned, Type: "agent.resume", Targets: []string{string(r.host)}}
	if _, err := g.Ledger.Append(ctx, entry); err != nil {
		return err
	}
	d.mu.Lock()
	d.setPaused(r, false)
	d.notify(NoticeChanged, r, "", "")
	d.mu.Unlock()
	return d.Save(ctx)
}
