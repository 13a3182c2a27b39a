package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

func init() {
	register("identify", "Household", "Say which member is in each recording or photo.", &identifyCommand{})
}

type identifyCommand struct {
	Files []string `arg:"" name:"file" help:"WAV, FLAC, MP3, JPEG or PNG."`
}

func (cmd *identifyCommand) Run(ctx context.Context, c *console) error {
	var voices ear.Gallery
	var faces eye.Gallery
	err := withStore(ctx, besideDaemon, func(s *store.Store) (err error) {
		voices, faces, err = enrol.Galleries(ctx, s)
		return err
	}, func() error { return nil })
	if err != nil {
		return err
	}
	senses := enrol.NewSenses(model.Open())
	defer senses.Close()
	return eachFile(c, cmd.Files, func(file string) (fields, string, error) {
		if err := ctx.Err(); err != nil {
			return nil, "", err
		}
		identity, err := senses.Identify(file, voices, faces)
		if err != nil {
			return nil, "", err
		}
		record, line := describeStamp(identity.Stamp)
		if len(identity.Faces) == 0 {
			record["kind"], record["speech_seconds"] = "voice", identity.Stamp.Speech.Seconds()
			return record, line, nil
		}
		records, lines := make([]fields, len(identity.Faces)), make([]string, len(identity.Faces))
		for i, stamp := range identity.Faces {
			records[i], lines[i] = describeStamp(stamp)
		}
		record["kind"], record["faces"] = "face", records
		return record, strings.Join(lines, "; also in view: "), nil
	})
}

func describeStamp(s presence.Stamp) (fields, string) {
	record := fields{"member": s.Member, "score": s.Score, "band": s.Band}
	switch {
	case s.Member == "":
		record["member"] = nil
		return record, "nobody is enrolled to compare with"
	case s.Band == presence.Accept:
		return record, fmt.Sprintf("%s (accept, %.2f)", s.Member, s.Score)
	case s.Band == presence.Uncertain:
		return record, fmt.Sprintf("perhaps %s (uncertain, %.2f)", s.Member, s.Score)
	}
	return record, fmt.Sprintf("a stranger (reject, %.2f against %s)", s.Score, s.Member)
}
