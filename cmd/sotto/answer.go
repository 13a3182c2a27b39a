package main

import "github.com/sotto/sotto/approval"

func init() {
	register("answer", "Guard", "Show whether a reply to a read-back counts as yes, no or unclear.", &answerCommand{})
}

type answerCommand struct {
	Input textInput `embed:""`
}

func (cmd *answerCommand) Run(c *console) error {
	return cmd.Input.each(c, func(text string) (fields, string, error) {
		answer := approval.ClassifyAnswer(text)
		return fields{"answer": answer}, answer.String(), nil
	})
}
