package main

import (
	"context"
	"errors"
	"slices"

	"github.com/sotto/sotto/internal/model"
)

func init() {
	register("models", "Set up", "List the model files, or download them.", &modelsCommand{})
}

type modelsCommand struct {
	List  modelsList  `cmd:"" default:"1" help:"Say which files are there, missing or damaged."`
	Fetch modelsFetch `cmd:"" help:"Download the files that are missing or damaged."`
}

type modelsList struct{}

func (modelsList) Run(c *console) error {
	lib := model.Open()
	for _, f := range model.Catalogue() {
		record := fields{"job": f.Job, "file": f.Name, "optional": f.Optional, "licence": f.Licence, "origin": f.Origin()}
		path, err := lib.Path(f)
		state, detail := "ready", path
		if err == nil {
			record["path"] = path
		} else {
			state, detail = "missing", err.Error()
			record["problem"] = detail
		}
		if errors.Is(err, model.ErrDamaged) {
			state = "damaged"
		}
		record["state"] = state
		c.print(record, "%-16s %-7s %s", f.Job, state, detail)
	}
	return nil
}

type modelsFetch struct {
	Jobs           []string `arg:"" optional:"" name:"job" help:"Jobs as sotto models lists them. Default: all, but conversation only if llama-server is installed."`
	NoConversation bool     `help:"Leave out the conversation model (2.7 GB)."`
}

// Run fails only for want of a file that Sotto cannot hear or speak without.
func (m modelsFetch) Run(ctx context.Context, c *console) error {
	files, err := m.files(c)
	if err != nil {
		return err
	}
	failures, _ := errors.AsType[model.FetchErrors](model.Open().Fetch(ctx, c.err, files...))
	if ctx.Err() != nil {
		return errors.New("stopped; the next fetch goes on from here")
	}
	for _, failure := range failures {
		f := failure.File
		c.print(fields{"job": f.Job, "file": f.Name, "optional": f.Optional, "error": failure.Error()}, "%v", failure)
		if !f.Optional {
			err = errReported
		}
	}
	ready := len(files) - len(failures)
	c.print(fields{"ready": ready, "wanted": len(files)}, "%d of %d model files are ready.", ready, len(files))
	return err
}

func (m modelsFetch) files(c *console) ([]model.File, error) {
	files, err := model.Jobs(m.Jobs...)
	skipConversation := m.NoConversation
	if len(m.Jobs) == 0 {
		files = model.Catalogue()
		if _, absent := model.Program("llama-server"); absent != nil && !skipConversation {
			c.note("Leaving out the conversation model: %v.", absent)
			skipConversation = true
		}
	}
	return slices.DeleteFunc(files, func(f model.File) bool { return skipConversation && f == model.Conversation }), err
}
