package main

import (
	"fmt"
	"strings"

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
}

func (cmd *checkCommand) Run(c *console) error {
	guard, err := privacy.New(privacy.Options{})
	if err != nil {
		return err
	}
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
