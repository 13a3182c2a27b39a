package main

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("matter", "Run", "List the documents that have been read, and those that were skipped.", &matterCommand{})
}

type matterCommand struct{}

func (*matterCommand) Run(ctx context.Context, c *console) error {
	none := func() error {
		c.note("No documents have been read. Name their folder under `matter: {folder: ...}` in config.yaml, and start `sotto serve`.")
		return nil
	}
	return withStore(ctx, besideDaemon, func(s *store.Store) error {
		documents, err := s.Documents(ctx)
		if err == nil && len(documents) == 0 {
			return none()
		}
		for _, d := range documents {
			pages := english.Plural(len(d.Pages), "page", "")
			switch {
			case d.Skipped != "":
				c.print(fields{"document": d.Name, "skipped": d.Skipped}, "%s", skippedLine(d))
			case d.Meanings == nil:
				c.print(fields{"document": d.Name, "pages": len(d.Pages), "embedded": false}, "%s: %s, found by words alone so far", d.Name, pages)
			default:
				c.print(fields{"document": d.Name, "pages": len(d.Pages), "embedded": true}, "%s: %s", d.Name, pages)
			}
		}
		return err
	}, none)
}

func skippedLine(d store.Document) string {
	return fmt.Sprintf("%s: skipped, since %s", d.Name, d.Skipped)
}

// skippedDocuments names the first few. It asks the store, since the daemon's status is open to members who are no owner.
func skippedDocuments(ctx context.Context) (lines []string) {
	const most = 10
	err := withStore(ctx, besideDaemon, func(s *store.Store) error {
		documents, err := s.Documents(ctx)
		for _, d := range documents {
			if d.Skipped != "" && len(lines) < most {
				lines = append(lines, skippedLine(d))
			}
		}
		return err
	}, func() error { return nil })
	if err != nil {
		return []string{fmt.Sprintf("The matter's index cannot be read: %v", err)}
	}
	return lines
}
