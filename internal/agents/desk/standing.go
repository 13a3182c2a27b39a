package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/store"
)

// A Scope is how far a signature reaches. It never reaches past the same call in the same folder.
type Scope string

// The scopes.
const (
	Once    Scope = "once"
	ThisRun Scope = "run"
	Always  Scope = "project"
)

// A Standing allow covers later calls.
type Standing struct {
	ID       string      `json:"id"`
	Scope    Scope       `json:"scope"`
	Host     agents.Host `json:"host"`
	Call     string      `json:"call"` // the command, or the tool and the start of its input
	Folder   string      `json:"folder"`
	Owner    string      `json:"owner"`
	Uses     int         `json:"uses"`
	LastUsed time.Time   `json:"last_used"`
}

type standing struct {
	Standing
	Coverage string `json:"coverage"`
	KeyID    string `json:"key_id"`
	Run      string `json:"-"` // for ThisRun, which is not saved
}

func (d *Desk) covering(h *heldCall) *standing {
	for _, s := range slices.Backward(d.standing) {
		if s.Coverage == h.key.coverage && (s.Scope == Always || s.Run == h.run.id) {
			return s
		}
	}
	return nil
}

func (d *Desk) stand(h *heldCall, scope Scope, ruling gate.Ruling) {
	summary := fmt.Sprintf("%.*s", maxTextRunes, cmp.Or(h.call.Command, h.call.Tool+" "+string(h.call.Input)))
	s := &standing{
		Standing: Standing{ID: ruling.Request[:12], Scope: scope, Host: h.run.host, Call: summary, Folder: h.call.Folder, Owner: ruling.Approver},
		Coverage: h.key.coverage, KeyID: ruling.KeyID,
	}
	if scope == ThisRun {
		s.Run = h.run.id
	}
	d.standing, h.covered = append(d.standing, s), s
	d.use(s)
}

func (d *Desk) use(s *standing) {
	s.Uses, s.LastUsed = s.Uses+1, d.loop.Now()
	d.unsaved = d.unsaved || s.Scope == Always
	d.saveSoon()
}

// Allowed lists the standing allows, oldest first.
func (d *Desk) Allowed(ctx context.Context) []Standing {
	d.dropRevoked(ctx)
	d.mu.Lock()
	defer d.mu.Unlock()
	list := []Standing{}
	for _, s := range d.standing {
		list = append(list, s.Standing)
	}
	return list
}

// Revoke ends a standing allow at once. Anyone may. After an error it has ended too, but that is not yet on disk.
func (d *Desk) Revoke(ctx context.Context, id string) error {
	if !d.remove(func(s *standing) bool { return s.ID == id }) {
		return ErrNotFound
	}
	return d.Save(ctx)
}

func (d *Desk) remove(picks func(*standing) bool) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	before := len(d.standing)
	if d.standing = slices.DeleteFunc(d.standing, picks); len(d.standing) == before {
		return false
	}
	for _, h := range d.calls {
		if h.covered != nil && picks(h.covered) {
			d.drop(h, approval.CauseCancelled, toldRevoked)
		}
	}
	d.unsaved = true
	d.saveSoon()
	d.record(store.Entry{Kind: store.KindRevoked, Type: "agent.standing_allow"})
	d.notify(NoticeChanged, nil, "", "")
	return true
}

// dropRevoked forgets what was signed by a key that is no longer an owner's. The guard refuses it in any case.
func (d *Desk) dropRevoked(ctx context.Context) {
	d.mu.Lock()
	g, all := d.gate, slices.Clone(d.standing)
	d.mu.Unlock()
	revoked := map[string]bool{}
	for _, s := range all {
		if _, known := revoked[s.KeyID]; !known {
			revoked[s.KeyID] = signer{s.Owner, s.KeyID}.revoked(ctx, g)
		}
	}
	d.remove(func(s *standing) bool { return revoked[s.KeyID] })
}

type signer struct{ owner, key string }

// revoked reports whether the key is known to be an owner's no longer.
func (s signer) revoked(ctx context.Context, g *gate.Gate) bool {
	keys, err := g.Guard.Keys(ctx, s.owner)
	return g.Roles[s.owner] != approval.RoleOwner ||
		err == nil && !slices.ContainsFunc(keys, func(k approval.Key) bool { return k.ID == s.key })
}
