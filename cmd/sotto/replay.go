package main

import (
	"context"
	"errors"
	"slices"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/scene"
)

func init() {
	register("replay", "Try", "Play a scene through the real assistant, in a throwaway home.", &replayCommand{})
}

type replayCommand struct {
	Scene    string `arg:"" help:"The scene file." placeholder:"SCENE.yaml"`
	Realtime bool   `help:"Use the real clock, so that latencies are real."`
}

func (cmd *replayCommand) Run(ctx context.Context, c *console) error {
	s, err := scene.Load(cmd.Scene)
	if err != nil {
		return err
	}
	lib := model.Open()
	if s.Hears() {
		if err := fetchHearingAndSpeech(ctx, c, lib, s.Voice()); err != nil {
			return err
		}
	}
	senses, err := loadSenses(ctx, c, lib, s.Voice(), s.UsesCamera())
	if err != nil {
		return err
	}
	defer senses.Close()
	options := sceneOptions(c, lib)
	defer options.Voices.Close()
	options.Realtime = cmd.Realtime
	player, err := scene.Open(ctx, s, senses, options)
	if err != nil {
		return err
	}
	defer player.Close()
	return play(ctx, c, player)
}

// fetchHearingAndSpeech downloads what is missing. A file that cannot be had is noted, and one
// that is damaged is left for loading to name.
func fetchHearingAndSpeech(ctx context.Context, c *console, lib *model.Library, voice string) error {
	files := []model.File{
		model.Runtime, model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens,
	}
	if weights, config, err := model.Voice(voice); err == nil {
		files = append(files, weights, config)
	}
	files = slices.DeleteFunc(files, func(f model.File) bool {
		_, err := lib.Path(f)
		return !errors.Is(err, model.ErrMissing)
	})
	if len(files) == 0 {
		return nil
	}
	c.note("Fetching what hearing and speech need, once.")
	if err := lib.Fetch(ctx, c.err, files...); err != nil && ctx.Err() == nil {
		c.note("%v", err)
	}
	return ctx.Err()
}

// loadSenses loads the models, and says what is off.
func loadSenses(ctx context.Context, c *console, lib *model.Library, voice string, withEye bool) (*app.Senses, error) {
	senses, err := app.LoadSenses(ctx, lib, voice, withEye)
	if err != nil {
		return nil, err
	}
	for _, line := range senses.Off {
		c.note("%s", line)
	}
	return senses, nil
}

func sceneOptions(c *console, lib *model.Library) scene.Options {
	return scene.Options{
		Library: lib, Voices: scene.Voices{},
		Fetch: func(ctx context.Context, voice string) error {
			weights, config, err := model.Voice(voice)
			if err != nil {
				return err
			}
			return lib.Fetch(ctx, c.err, weights, config)
		},
		Show: func(cue scene.Cue) {
			record := cue.Fields()
			record["step"], record["t_ms"] = cue.Step, cue.At.Milliseconds()
			c.print(record, "%6.1fs  %s", cue.At.Seconds(), cue.Describe())
		},
		Narrate: func(text string) {
			if !c.json {
				c.print(nil, "\n%s", text)
			}
		},
		Warn: func(text string) { c.note("%s", text) },
	}
}

func play(ctx context.Context, c *console, player *scene.Player) error {
	misses, err := player.Play(ctx)
	for _, miss := range misses {
		c.print(fields{"event": "missed", "step": miss.Step, "t_ms": miss.At.Milliseconds(), "error": miss.Problem},
			"Step %d missed: %s", miss.Step, miss.Problem)
	}
	if err == nil && len(misses) > 0 {
		return errReported
	}
	return err
}
