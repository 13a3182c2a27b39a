package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/audio"
	known "github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/model"
)

func init() {
	register("understand", "Try", "Show what a known command would do, without doing it.", &understandCommand{})
}

type understandCommand struct {
	textInput
	House string `placeholder:"FILE" help:"A house file, in place of the practice house."`
	Audio string `placeholder:"FILE" help:"A recording, in place of the text."`
	Room  string `placeholder:"NAME" help:"The room in which it is said. Default: the first configured room, or office."`

	name   string
	parser *known.Parser
	policy *approval.Policy
}

func (u *understandCommand) Run(c *console) error {
	if u.Audio != "" && (u.Text != nil || u.JSONL) {
		return errors.New("give a text, --jsonl or --audio, but only one of them")
	}
	if err := u.load(); err != nil {
		return err
	}
	for _, problem := range u.parser.Problems() {
		c.note("One of your sentences does not work: %s", problem)
	}
	if u.Audio == "" {
		return u.each(c, u.understand)
	}
	text, err := u.hear()
	if err != nil {
		return err
	}
	record, line, _ := u.understand(text)
	record["text"] = text
	c.print(record, "Heard: %s\n%s", text, line)
	return nil
}

func (u *understandCommand) load() error {
	place, err := home.Find()
	if err != nil {
		return err
	}
	settings, err := config.Load(place.ConfigFile)
	if err != nil {
		return err
	}
	if u.policy, _, err = readPolicy(""); err != nil {
		return err
	}
	h := house.Practice()
	if u.House != "" {
		if h, err = house.Load(u.House); err != nil {
			return err
		}
	}
	u.parser = known.New(h, known.Options{Bank: true, Mail: true, KnownPayee: house.IsPracticeContact, Sentences: settings.Sentences})
	if u.Room != "" && !u.parser.HasRoom(u.Room) {
		return fmt.Errorf("the house has no room called %q", u.Room)
	}
	u.name, u.Room = settings.Name, cmp.Or(u.Room, settings.Rooms[0].Name)
	return nil
}

func (u *understandCommand) hear() (string, error) {
	samples, err := audio.ReadFile(u.Audio)
	if err != nil {
		return "", err
	}
	hearing, err := ear.Load(model.Open())
	if err != nil {
		return "", err
	}
	defer hearing.Close()
	return hearing.Transcribe(samples, ear.Hints{Name: u.name, Phrases: u.parser.Phrases(), Grammar: u.parser.Grammar(u.name, u.Room)})
}

func (u *understandCommand) understand(text string) (fields, string, error) {
	text, _ = known.Called(text, u.name)
	understood := u.parser.Understand(text, known.Context{Room: u.Room})
	actions, lines := []fields{}, []string{}
	for _, a := range understood.Actions {
		tier := u.policy.Rate(a, approval.Asker{Role: "owner", Room: u.Room}, decimal.Zero).Tier
		actions = append(actions, actionFields(a, tier))
		lines = append(lines, fmt.Sprintf("%s (%s, proof: %s)", a.Describe(), a.Type, tier))
	}
	record := fields{"actions": actions}
	if understood.Question != "" {
		record["question"] = understood.Question
	}
	line := cmp.Or(strings.Join(lines, "\n"), understood.Question, "Not a known command.")
	if u.House == "" {
		line = "[practice house] " + line
	}
	return record, line, nil
}

func actionFields(a approval.Action, tier approval.Tier) fields {
	targets := []string{}
	for _, t := range a.Targets {
		targets = append(targets, t.ID)
	}
	record := fields{"type": a.Type, "targets": targets, "params": maps.Collect(maps.All(a.Params)), "tier": tier}
	if a.Amount != nil {
		record["amount"], record["currency"], record["counterparty"] = a.Amount, a.Currency, a.Counterparty
	}
	return record
}
