package main

import (
	"context"

	"github.com/sotto/sotto/internal/doctor"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
)

func init() {
	register("doctor", "Set up", "Check everything that Sotto needs, and say how to get what is off.", &doctorCommand{})
}

type doctorCommand struct{}

// Run fails only for what stops Sotto from starting.
func (doctorCommand) Run(ctx context.Context, c *console) (failure error) {
	h, err := home.Find()
	if err != nil {
		return err
	}
	doctor.Examine(ctx, h, model.Open(), func(f doctor.Finding) {
		c.print(f, "%-6s  %-18s  %s", f.State, f.Check, f.Detail)
		if f.State == doctor.Broken {
			failure = errReported
		}
	})
	return failure
}
