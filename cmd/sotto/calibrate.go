package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/enrol/guide"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("calibrate", "Household", "Measure both error rates of the voice cuts. With no files, it guides you.", &calibrateCommand{})
}

type calibrateCommand struct {
	Name     string   `arg:"" help:"A member whose voice is enrolled."`
	Own      fileList `placeholder:"FILE..." help:"Their recordings, other than those enrolled."`
	Stranger fileList `placeholder:"FILE..." help:"Recordings of other people."`
	Save     bool     `xor:"change" help:"Put the proposed cuts in force for the whole household."`
	Reset    bool     `xor:"change" help:"Go back to the shipped cuts."`
	Room     string   `help:"Whose microphone to use when guided. The default is the first room."`
}

func (cmd *calibrateCommand) Run(ctx context.Context, c *console) error {
	access := besideDaemon
	if cmd.Save || cmd.Reset || len(cmd.Own)+len(cmd.Stranger) == 0 {
		access = daemonStopped
	}
	unknown := fmt.Errorf("%s has no enrolled voice: run sotto enroll first", cmd.Name)
	return withStore(ctx, access, func(s *store.Store) error {
		member, _, err := s.Member(ctx, cmd.Name)
		if err != nil {
			return err
		} else if len(member.Voice) == 0 {
			return unknown
		}
		if !cmd.Reset {
			return cmd.calibrate(ctx, c, s, member.Name)
		}
		if err = enrol.ResetCuts(ctx, s, time.Now(), member.Name); err == nil {
			c.note("The shipped cuts are in force.")
		}
		return err
	}, func() error { return unknown })
}

func (cmd *calibrateCommand) calibrate(ctx context.Context, c *console, s *store.Store, member string) error {
	voices, _, err := enrol.Galleries(ctx, s)
	if err != nil {
		return err
	}
	senses := enrol.NewSenses(model.Open())
	defer senses.Close()
	hearing, err := senses.Ear()
	if err != nil {
		return err
	}
	own, strangers, err := cmd.recordings(ctx, c, member)
	if err != nil {
		return err
	}
	calibration, err := enrol.Calibrate(ctx, hearing, voices.Members[member], voices.Cuts, own, strangers)
	if err != nil {
		return err
	}
	printCalibration(c, calibration)
	switch {
	case !calibration.Changes():
		c.note("The current cuts stay.")
	case !cmd.Save:
		c.note("Nothing was changed: --save puts the proposed cuts in force.")
	default:
		if err = calibration.Save(ctx, s, time.Now(), member); err == nil {
			c.note("The proposed cuts are in force.")
		}
	}
	return err
}

func (cmd *calibrateCommand) recordings(ctx context.Context, c *console, member string) (own, strangers [][]float32, err error) {
	if len(cmd.Own) > 0 && len(cmd.Stranger) > 0 {
		if own, err = enrol.ReadRecordings(cmd.Own); err == nil {
			strangers, err = enrol.ReadRecordings(cmd.Stranger)
		}
		return own, strangers, err
	}
	if len(cmd.Own)+len(cmd.Stranger) > 0 || !isTerminal(c) {
		return nil, nil, errors.New("give both --own and --stranger files, or neither to be guided on a terminal")
	}
	g, room, err := startGuide(ctx, c, cmd.Room)
	if err != nil {
		return nil, nil, err
	}
	g.Say("First, %s reads, from wherever they usually speak.", member)
	if own, err = g.Record(ctx, guide.MicrophoneOf(room), guide.CalibrationSentences); err != nil {
		return nil, nil, fmt.Errorf("nothing was measured: %w", err)
	}
	g.Say("\nNow anyone else reads. Several people in turn are better than one.")
	if strangers, err = g.Record(ctx, guide.MicrophoneOf(room), guide.CalibrationSentences); err != nil {
		return nil, nil, fmt.Errorf("nothing was measured: %w", err)
	}
	return own, strangers, nil
}

func printCalibration(c *console, calibration enrol.Calibration) {
	const row = "%-7s %-9s %-7s %-7s %-19s %-21s %s"
	if !c.json {
		c.print(nil, row, "speech", "cuts", "accept", "reject", "strangers accepted", "member not accepted", "of which rejected")
	}
	few := false
	for _, at := range calibration {
		var lines []string
		for i, e := range []enrol.Errors{at.Current, at.Proposed} {
			lines = append(lines, fmt.Sprintf(row, []string{fmt.Sprintf("%g s", at.Speech.Seconds()), ""}[i], []string{"current", "proposed"}[i],
				fmt.Sprintf("%.3f", e.Cuts.Accept), fmt.Sprintf("%.3f", e.Cuts.Reject),
				errorRate(e.StrangersAccepted, at.Strangers), errorRate(e.OwnUncertain+e.OwnRejected, at.Own), errorRate(e.OwnRejected, at.Own)))
		}
		c.print(fields{
			"seconds": at.Speech.Seconds(), "own_trials": at.Own, "stranger_trials": at.Strangers,
			"current": at.Current, "proposed": at.Proposed,
		}, "%s", strings.Join(lines, "\n"))
		few = few || at.Strangers < enrol.EnoughStrangerTrials
	}
	if few {
		c.note("With under %d stranger trials, a cut is never loosened, and is tightened only if a stranger passed it.", int(enrol.EnoughStrangerTrials))
	}
}

func errorRate(count, trials int) string {
	if trials == 0 {
		return "no trials"
	}
	return fmt.Sprintf("%d/%d (%.1f%%)", count, trials, 100*float64(count)/float64(trials))
}
