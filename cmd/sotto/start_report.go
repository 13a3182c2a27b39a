package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

const startLimit = time.Minute

// A startReport is how a daemon in the background came up, as `sotto serve --json` tells it.
type startReport struct {
	Address   string   `json:"address"`
	SetupLink string   `json:"setup_url"`
	Off       []string `json:"off"`
	Error     string   `json:"error"`
}

// await reads the daemon's output until it is ready or has failed. log says where to look if it tells neither.
func (r *startReport) await(ctx context.Context, output io.ReaderAt, exited <-chan struct{}, log string) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	err := awaitDaemon(ctx, exited, func() bool {
		text, _ := io.ReadAll(io.NewSectionReader(output, 0, 1<<20))
		for line := range bytes.Lines(text) {
			if bytes.Contains(line, []byte(`"event":"ready"`)) || bytes.HasPrefix(line, []byte(`{"error"`)) {
				return json.Unmarshal(line, r) == nil
			}
		}
		return false
	})
	if r.Error != "" {
		return fmt.Errorf("the daemon did not start: %s", r.Error)
	} else if err != nil {
		return fmt.Errorf("the daemon did not start (see %s): %w", log, err)
	}
	return nil
}

func awaitDaemon(ctx context.Context, exited <-chan struct{}, done func() bool) error {
	for !done() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-exited:
			if !done() {
				return errors.New("it stopped")
			}
		case <-time.After(100 * time.Millisecond):
		}
	}
	return nil
}
