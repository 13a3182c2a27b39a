package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/privacy"
)

func init() {
	register("check", "Guard", "Show what of a reply may be spoken, and what goes to the phone.", &checkCommand{})
}

type checkCommand struct {
	Input      textInput        `embed:""`
	Room       privacy.Room     `default:"unknown" help:"Who else can hear: alone, unknown or others."`
	Source     []privacy.Source `placeholder:"TAG" help:"A tool that the reply draws on: otp, bank, health, email, calendar or matter."`
	Headphones bool             `help:"Only the addressee hears."`
	Classifier string           `placeholder:"KIND" help:"none or embeddings, in place of the configured classifier."`
}

// privacySettings reads the household's settings. A user with no home folder has none.
func privacySettings() (config.Privacy, error) {
	h, err := home.Find()
	if errors.Is(err, home.ErrNoHome) {
		return config.Privacy{}, nil
	} else if err != nil {
		return config.Privacy{}, err
	}
	settings, err := config.Load(h.ConfigFile)
	return settings.Privacy, err
}

func (cmd *checkCommand) Run(c *console) error {
	settings, err := privacySettings()
	if err != nil {
		return err
	}
	settings.Classifier = cmp.Or(strings.ToLower(cmd.Classifier), settings.Classifier)
	guard, closeGuard, err := app.NewPrivacy(model.Open(), settings)
	if err != nil {
		return err
	}
	defer closeGuard()
	audience := privacy.Audience{Room: cmd.Room, Headphones: cmd.Headphones}
	return cmd.Input.each(c, func(text string) (fields, string, error) {
		decision, err := guard.Check(text, audience, cmd.Source...)
		if err != nil {
			return nil, "", err
		}
		categories := make([]string, len(decision.Categories))
		for i, category := range decision.Categories {
			categories[i] = string(category)
		}
		record := fields{"say": decision.Say, "send_to_phone": nil, "level": decision.Level, "categories": categories}
		lines := "say:   " + decision.Say
		if decision.SendToPhone != "" {
			record["send_to_phone"] = decision.SendToPhone
			lines += "\nphone: " + decision.SendToPhone
		}
		lines += "\nlevel: " + decision.Level.String()
		if len(categories) > 0 {
			lines += fmt.Sprintf(" (%s)", strings.Join(categories, ", "))
		}
		return record, lines, nil
	})
}
