package main

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	scriptCommands["store"] = changeStore
	scriptCommands["hold-home"] = holdHome
}

func scriptHome(ts *testscript.TestScript) home.Home { return home.At(ts.Getenv("SOTTO_HOME")) }

// store entries FILE appends rows of JSON to the ledger, store incident FILE writes
// an incident, and store sql STATEMENT changes the database behind its back.
func changeStore(ts *testscript.TestScript, _ bool, args []string) {
	ctx := context.Background()
	s, err := store.Open(ctx, scriptHome(ts))
	ts.Check(err)
	ts.Defer(func() { _ = s.Close() })
	switch args[0] {
	case "entries":
		for line := range strings.Lines(ts.ReadFile(args[1])) {
			entry := store.Entry{Time: time.Now()}
			ts.Check(json.Unmarshal([]byte(line), &entry))
			_, err = s.Append(ctx, entry)
			ts.Check(err)
		}
	case "incident":
		var incident store.Incident
		ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &incident))
		_, err = s.WriteIncident(ctx, incident)
	case "sql":
		_, err = s.DB().ExecContext(ctx, args[1])
	default:
		ts.Fatalf("unknown: store %s", args[0])
	}
	ts.Check(err)
}

// hold-home takes the daemon's lock until the script ends.
func holdHome(ts *testscript.TestScript, _ bool, _ []string) {
	unlock, err := scriptHome(ts).Lock()
	ts.Check(err)
	ts.Defer(unlock)
}
