package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/scene"
)

func init() {
	register("demo", "Try", "Play a short scene, and show each decision with its reason.", &demoCommand{})
}

type demoCommand struct {
	WAV   string `name:"wav" aliases:"save" help:"Save the conversation as a WAV file." placeholder:"FILE"`
	Mute  bool   `help:"Play no sound, and so finish sooner."`
	Typed bool   `help:"Afterwards, take typed turns in the demo's throwaway home."`

	then func() // called between the scene and the typed turns
}

func (cmd *demoCommand) Run(ctx context.Context, c *console) error {
	lib := model.Open()
	if err := fetchHearingAndSpeech(ctx, c, lib, model.DefaultVoice); err != nil {
		return err
	}
	senses, err := loadSenses(ctx, c, lib, model.DefaultVoice, false)
	if err != nil {
		return err
	}
	defer senses.Close()
	if senses.Ear == nil || senses.Voice == nil {
		return errors.New("the demo needs hearing and speech; run `sotto doctor` to see how to get them")
	}
	s, err := scene.Demo(senses.CanStamp())
	if err != nil {
		return err
	}
	options := sceneOptions(c, lib)
	defer options.Voices.Close()
	_, noSpeaker := device.Find(device.Output, "")
	options.Aloud, options.Record = noSpeaker == nil && !cmd.Mute, cmd.WAV != ""
	options.Realtime, options.Repeatable = options.Aloud, true
	if noSpeaker != nil && !cmd.Mute && cmd.WAV == "" {
		c.note("There is no speaker, so the demo is silent; `sotto demo --wav demo.wav` saves its sound.")
	}
	if cmd.Typed {
		chat, err := app.StartChat(ctx, lib, config.Conversation{})
		if err != nil {
			return err
		}
		defer chat.Close()
		if options.Model = chat.Model; chat.Model == nil {
			c.note("%s", chat.Off())
		}
	}
	player, err := scene.Open(ctx, s, senses, options)
	if err != nil {
		return err
	}
	defer player.Close()
	options.Narrate("Sotto's demo, in a practice house with a practice bank. The voices are synthetic; the models and the guard are real.")
	if err := play(ctx, c, player); err != nil {
		return err
	}
	if cmd.then != nil {
		cmd.then()
	}
	if cmd.Typed {
		err = typedTurns(ctx, c, player)
	}
	if cmd.WAV != "" {
		err = errors.Join(err, saveRecording(c, player, cmd.WAV))
	}
	return err
}

func saveRecording(c *console, player *scene.Player, path string) error {
	samples, rate := player.Recording()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := errors.Join(audio.WriteWAV(file, samples, rate), file.Close()); err != nil {
		return err
	}
	c.note("Saved the conversation as %s.", path)
	return nil
}

// typedTurns lets the person at the keyboard be the demo's owner, until the input ends.
func typedTurns(ctx context.Context, c *console, player *scene.Player) (err error) {
	c.note("\nNow you are Ada. Type a request, such as “dim the office light” or “is the front door locked?”.\n" +
		"/allow and /deny answer on her software key, /inbox shows what was withheld, and /quit ends. Nothing is kept.")
	lines := make(chan string)
	go func() {
		defer close(lines)
		for in := bufio.NewScanner(c.in); in.Scan(); {
			lines <- strings.TrimSpace(in.Text())
		}
	}()
	for err == nil {
		var line string
		var more bool
		select {
		case <-ctx.Done():
		case line, more = <-lines:
		}
		switch command := strings.ToLower(line); {
		case !more || command == "/quit":
			return nil
		case command == "/allow" || command == "/deny":
			err = player.Phone(ctx, scene.DemoOwner, command == "/allow")
		case command == "/inbox":
			err = showInbox(ctx, c, player)
		case line != "":
			err = player.Type(ctx, scene.DemoOwner, line)
		}
	}
	return err
}

func showInbox(ctx context.Context, c *console, player *scene.Player) error {
	messages, err := player.Store().Inbox(ctx, scene.DemoOwner)
	printInbox(c, messages)
	return err
}
