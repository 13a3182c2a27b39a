package main

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/backup"
	"github.com/sotto/sotto/internal/home"
)

func init() {
	register("restore", "Household", "Put a backup in the home's place, or bring back one member. The household is told.", &restoreCommand{})
}

type restoreCommand struct {
	File       string         `arg:"" help:"A file from sotto backup."`
	Member     *string        `placeholder:"NAME" help:"Only this member, as an enrolment. The rest of the home stays as it is."`
	Passphrase passphraseFlag `embed:""`
}

func (cmd *restoreCommand) Run(ctx context.Context, c *console) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	file, err := os.Open(cmd.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	passphrase, err := cmd.Passphrase.read(ctx, c)
	if err != nil {
		return err
	}
	if cmd.Member != nil {
		name, waits, err := backup.RestoreMember(ctx, file, passphrase, h, time.Now(), *cmd.Member)
		if err != nil {
			return err
		}
		line := "Restored " + name + ". A passkey or phone of theirs must be added anew."
		if waits {
			line = heldLine(name)
		}
		c.print(fields{"member": name, "waits_for_signature": waits}, "%s", line)
		return nil
	}
	report, err := backup.Restore(ctx, file, passphrase, h, time.Now())
	if err != nil {
		return err
	}
	lines := append([]string{"Restored the backup of " + report.Made.Local().Format("2 January 2006 at 15:04") +
		". Pair Walls and phones again."}, report.Warnings...)
	if len(report.Kept) > 0 {
		lines = append(lines, "What it replaced is kept until you delete it:\n  "+strings.Join(report.Kept, "\n  "))
	}
	c.print(report, "%s", strings.Join(lines, "\n"))
	return nil
}
