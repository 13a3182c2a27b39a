package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("ledger", "Household", "Show what was decided and why, and check that the record is whole.", &ledgerCommand{})
}

type ledgerCommand struct {
	List      ledgerList      `cmd:"" default:"withargs" help:"Show the latest entries."`
	Verify    ledgerVerify    `cmd:"" help:"Check that no entry was changed, moved or removed."`
	Why       ledgerWhy       `cmd:"" help:"Explain a decision, from the request to its result."`
	Incidents ledgerIncidents `cmd:"" help:"Show the incident files."`
}

// readStore lends out the home's store for reading. If there is none yet, ifEmpty answers instead.
func readStore(ctx context.Context, use func(*store.Store) error, ifEmpty func() error) error {
	h, err := home.Find()
	if err != nil {
		return err
	} else if !store.Exists(h) {
		return ifEmpty()
	}
	s, err := store.OpenReadOnly(ctx, h)
	if err != nil {
		return err
	}
	return store.Advise(errors.Join(use(s), s.Close()))
}

type ledgerList struct {
	Last int `default:"50" placeholder:"N" help:"How many entries to show; 0 is all of them."`
}

func (cmd *ledgerList) Run(ctx context.Context, c *console) error {
	empty := func() error { c.note("The ledger is empty."); return nil }
	return readStore(ctx, func(s *store.Store) error {
		entries, err := s.Entries(ctx, cmd.Last)
		if err != nil {
			return err
		} else if len(entries) == 0 {
			return empty()
		}
		return printEntries(c, entries)
	}, empty)
}

type ledgerWhy struct {
	ID int64 `arg:"" help:"The number of any entry of the decision."`
}

func (cmd *ledgerWhy) Run(ctx context.Context, c *console) error {
	return readStore(ctx, func(s *store.Store) error {
		entries, err := s.Why(ctx, cmd.ID)
		if err != nil {
			return err
		}
		err = printEntries(c, entries)
		if entries[len(entries)-1].StartsAction() {
			c.note("Its outcome is unknown: it is still running, or Sotto stopped meanwhile. It will not be tried again.")
		}
		return err
	}, func() error { return fmt.Errorf("%w: it is empty", store.ErrNoEntry) })
}

func printEntries(c *console, entries []store.Entry) (failure error) {
	for _, e := range entries {
		record := struct {
			store.Entry
			Explanation string `json:"explanation"`
		}{e, e.Explain(gate.Explain)}
		when := e.Time.Format(time.DateTime)
		if e.Altered {
			when, failure = "", errReported
		}
		c.print(record, "%5d  %19s  %s", e.ID, when, record.Explanation)
	}
	return failure
}

type ledgerVerify struct{}

func (*ledgerVerify) Run(ctx context.Context, c *console) error {
	intact := func(entries int64) error {
		c.print(fields{"ok": true, "entries": entries}, "The ledger is intact. Entries checked: %d.", entries)
		return nil
	}
	return readStore(ctx, func(s *store.Store) error {
		entries, err := s.VerifyLedger(ctx)
		if broken, ok := errors.AsType[*store.BrokenLedger](err); ok {
			c.print(fields{"ok": false, "entries": entries, "breaks": broken.Breaks, "error": broken.Error()},
				"The ledger is not as it was written.\n  %s", strings.Join(broken.Breaks, "\n  "))
			return errReported
		} else if err != nil {
			return err
		}
		return intact(entries)
	}, func() error { return intact(0) })
}

type ledgerIncidents struct {
	Save string `placeholder:"DIR" help:"Save each snapshot in this folder, as an unencrypted JPEG."`
}

func (cmd *ledgerIncidents) Run(ctx context.Context, c *console) error {
	none := func() error { c.note("There are no incidents."); return nil }
	return readStore(ctx, func(s *store.Store) error {
		files, err := s.IncidentFiles()
		if err != nil {
			return err
		} else if len(files) == 0 {
			return none()
		}
		return eachFile(c, files, func(file string) (fields, string, error) { return cmd.show(s, file) })
	}, none)
}

func (cmd *ledgerIncidents) show(s *store.Store, file string) (fields, string, error) {
	incident, err := s.ReadIncident(file)
	if err != nil {
		return nil, "", err
	}
	for i, r := range incident.Refusals {
		if r.Member != "" { // members read only their own words, and nobody knows who is reading here
			incident.Refusals[i].Asked = ""
		}
	}
	record := fields{"time": incident.Time, "room": incident.Room, "refusals": incident.Refusals, "has_snapshot": len(incident.Snapshot) > 0}
	lines := []string{"in the " + incident.Room}
	for _, r := range incident.Refusals {
		lines = append(lines, r.Time.Local().Format(time.DateTime)+"  "+r.Entry().Explain(gate.Explain))
		if r.Asked != "" {
			lines = append(lines, `  asked: "`+r.Asked+`"`)
		}
	}
	switch {
	case len(incident.Snapshot) == 0:
		lines = append(lines, "No camera had a picture.")
	case cmd.Save == "":
		lines = append(lines, "It has a snapshot: --save DIR writes it out.")
	default:
		saved := filepath.Join(cmd.Save, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))+".jpg")
		if err := os.MkdirAll(cmd.Save, 0o700); err != nil {
			return nil, "", err
		}
		if err := renameio.WriteFile(saved, incident.Snapshot, 0o600); err != nil {
			return nil, "", err
		}
		record["saved"], lines = saved, append(lines, "Snapshot saved as "+saved)
	}
	return record, strings.Join(lines, "\n  "), nil
}
