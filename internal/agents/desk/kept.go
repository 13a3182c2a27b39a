package desk

import (
	"context"
	"fmt"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/store"
)

const (
	setting    = "agents"
	maxRecords = 100 // queued for the ledger; past that, a flood's refusals go unrecorded
)

// Settings keeps values encrypted.
type Settings interface {
	Setting(ctx context.Context, key string, into any) (found bool, err error)
	PutSetting(ctx context.Context, key string, value any) error
}

// kept is what outlasts a restart.
type kept struct {
	Paused []pausedRun `json:"paused"`
	Always []standing  `json:"always"`
}

type pausedRun struct {
	ID      string      `json:"id"`
	Session string      `json:"session"`
	Host    agents.Host `json:"host"`
	Project string      `json:"project"`
	Process hostProcess `json:"process"`
}

func (d *Desk) load(ctx context.Context, settings Settings) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.settings != nil {
		return nil
	}
	var k kept
	if _, err := settings.Setting(ctx, setting, &k); err != nil {
		return err
	}
	for _, p := range k.Paused {
		d.runs[p.ID] = &run{id: p.ID, session: p.Session, host: p.Host, project: p.Project, process: p.Process, activity: Idle, paused: true, seen: d.loop.Now()}
	}
	for _, s := range k.Always {
		d.standing = append(d.standing, &s)
	}
	d.settings = settings
	return nil
}

// Save returns once the pauses and standing allows are on disk. The desk tries by itself too, until it works.
func (d *Desk) Save(ctx context.Context) error {
	d.saving.Lock()
	defer d.saving.Unlock()
	k, changed := d.takeUnsaved()
	if !changed {
		return nil
	}
	err := d.settings.PutSetting(ctx, setting, k)
	d.mu.Lock()
	first, g := err != nil && !d.failing, d.gate
	d.unsaved, d.failing = d.unsaved || err != nil, err != nil
	d.mu.Unlock()
	if first {
		g.Trouble(fmt.Errorf("agents' pauses and allows hold for now, but could not be saved: %w", err))
	}
	return err
}

func (d *Desk) takeUnsaved() (k kept, changed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.runs {
		if r.paused {
			k.Paused = append(k.Paused, pausedRun{r.id, r.session, r.host, r.project, r.process})
		}
	}
	for _, s := range d.standing {
		if s.Scope == Always {
			k.Always = append(k.Always, *s)
		}
	}
	changed, d.unsaved = d.unsaved, false
	return k, changed
}

func (d *Desk) saveSoon() {
	if d.unsaved {
		d.loop.Go(func() { _ = d.Save(context.Background()) }) // it reports its own failure
	}
}

// record notes in the ledger something that only tightens, and so stands whether or not this works.
func (d *Desk) record(entry store.Entry) {
	g := d.gate
	entry.Time = d.loop.Now()
	d.loop.Post(func() {
		if d.records.Backlog() >= maxRecords {
			return
		}
		d.records.Do(func() {
			if _, err := g.Ledger.Append(context.Background(), entry); err != nil {
				g.Trouble(fmt.Errorf("an agent's refusal or pause could not be recorded: %w", err))
			}
		})
	})
}
