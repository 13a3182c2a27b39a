package main

import (
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/model"
)

func init() {
	register("transcribe", "Try", "Write out the words in recordings.", &transcribeCommand{})
}

type transcribeCommand struct {
	Files   []string `arg:"" name:"file" help:"WAV, FLAC or MP3 recordings."`
	Name    string   `default:"Jarvis" help:"The assistant's name, which is listened for."`
	Answers []string `name:"answer" sep:"none" placeholder:"TEXT" help:"An expected answer, such as yes or no. Repeatable."`
	Phrases []string `name:"phrase" sep:"none" placeholder:"TEXT" help:"A sentence or name that steers recognition. Repeatable."`
}

func (t *transcribeCommand) Run(c *console) error {
	hearing, err := ear.Load(model.Open())
	if err != nil {
		return err
	}
	defer hearing.Close()
	return eachFile(c, t.Files, func(file string) (fields, string, error) {
		samples, err := audio.ReadFile(file)
		if err != nil {
			return nil, "", err
		}
		text, err := hearing.Transcribe(samples, ear.Hints{Name: t.Name, Answers: t.Answers, Phrases: t.Phrases})
		return fields{"text": text}, text, err
	})
}
