package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/pulsetest"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

// A household runs the real program in a home of its own.
type household struct {
	t      *testing.T
	dir    string
	env    []string
	events chan fields
	log    strings.Builder
}

func newHousehold(t *testing.T, config string, env ...string) *household {
	h := &household{t: t, dir: t.TempDir()}
	h.env = append(append(os.Environ(), "SOTTO_HOME="+h.dir, "SOTTO_MODELS="+testkit.ModelsDir()), env...)
	check(t, os.WriteFile(filepath.Join(h.dir, "config.yaml"), []byte("listen: 127.0.0.1:0\n"+config), 0o600))
	return h
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (h *household) command(args ...string) *exec.Cmd {
	cmd := exec.Command("sotto", args...)
	cmd.Dir, cmd.Env = h.dir, h.env
	return cmd
}

func (h *household) run(args ...string) string {
	h.t.Helper()
	out, err := h.command(args...).CombinedOutput()
	if err != nil {
		h.t.Fatalf("sotto %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (h *household) serve(flags ...string) (stop func()) {
	cmd := h.command(append([]string{"--json", "serve"}, flags...)...)
	out, err := cmd.StdoutPipe()
	check(h.t, err)
	cmd.Stderr = h.t.Output()
	check(h.t, cmd.Start())
	events := make(chan fields, 1000)
	go func() {
		defer close(events)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			var event fields
			_ = json.Unmarshal(lines.Bytes(), &event)
			events <- event
		}
	}()
	h.events = events
	stop = func() {
		if cmd.ProcessState == nil {
			_ = cmd.Process.Signal(os.Interrupt)
			for range events {
				continue
			}
			check(h.t, cmd.Wait())
		}
	}
	h.t.Cleanup(stop)
	h.await("ready")
	return stop
}

func (h *household) await(kind string) fields {
	h.t.Helper()
	timeout := time.After(time.Minute)
	for {
		select {
		case event, open := <-h.events:
			if fmt.Fprintln(&h.log, event); !open {
				h.t.Fatalf("the daemon ended before %s:\n%s", kind, &h.log)
			} else if event["event"] == kind {
				return event
			}
		case <-timeout:
			h.t.Fatalf("no %s:\n%s", kind, &h.log)
		}
	}
}

func (h *household) until(what string, holds func() bool) {
	h.t.Helper()
	if !testkit.Eventually(holds) {
		h.t.Fatalf("never: %s\n%s", what, h.run("status"))
	}
}

func TestTheDaemonTalksThroughRealDevices(t *testing.T) {
	const person = "en_US-john-medium"
	files := []model.File{model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens, model.VoiceStamp}
	for _, name := range []string{person, model.DefaultVoice} {
		weights, config, err := model.Voice(name)
		check(t, err)
		files = append(files, weights, config)
	}
	lib := testkit.Models(t, files...)
	testkit.Program(t, "espeak-ng")
	_, languageModel := testkit.LanguageModel(t)
	pulse := pulsetest.Start(t)
	voice, err := mouth.LoadVoice(lib, person)
	check(t, err)
	defer voice.Close()
	listener, err := ear.Load(lib)
	check(t, err)
	defer listener.Close()

	h := newHousehold(t, fmt.Sprintf("conversation: {file: %q}", languageModel), pulse.Env()...)
	clips, err := app.SyntheticClips(t.Context(), voice)
	check(t, err)
	enroll := []string{"enroll", "benedikt", "--owner", "--key", "key.pem"}
	for i, clip := range clips {
		file, err := os.Create(filepath.Join(h.dir, fmt.Sprint(i, ".wav")))
		check(t, err)
		check(t, audio.WriteWAV(file, clip, audio.Rate))
		check(t, file.Close())
		enroll = append(enroll, "--voice", file.Name())
	}
	h.run("device", "--key", "key.pem", "keygen")
	h.run(enroll...)
	stop := h.serve()
	h.until("the language model loads", func() bool { return !strings.Contains(h.run("status"), "Chat is off") })
	speaker := pulse.Record()
	// ask returns what a listener in the room would hear of the answer.
	ask := func(text string) string {
		t.Helper()
		sound, err := app.Say(t.Context(), voice, text)
		check(t, err)
		from := len(speaker.Samples())
		pulse.Play(sound)
		h.until("it answers", func() bool { return slices.Max(append(speaker.Samples()[from:], 0)) > 0.05 })
		// The tiny model may ramble for minutes.
		enough := time.AfterFunc(10*time.Second, func() { _ = h.command("device", "press", "stop").Run() })
		h.await("said")
		enough.Stop()
		time.Sleep(300 * time.Millisecond)
		heard, err := listener.Transcribe(speaker.Samples()[from:], ear.Hints{})
		check(t, err)
		t.Logf("%s -> %s", text, heard)
		return strings.ToLower(heard)
	}
	want := func(heard, part string) {
		t.Helper()
		if !strings.Contains(heard, part) {
			t.Fatalf("heard %q, want %q in it\n%s", heard, part, &h.log)
		}
	}

	if heard := ask("Jarvis, what is the capital of France?"); !regexp.MustCompile("paris|france|french|capital").MatchString(heard) {
		t.Fatalf("heard %q\n%s", heard, &h.log)
	}
	want(ask("Jarvis, turn on the kitchen light."), "phone")
	var waiting struct{ ID string }
	check(t, json.Unmarshal([]byte(h.run("--json", "device", "--key", "key.pem", "waiting")), &waiting))
	h.run("device", "--key", "key.pem", "allow", waiting.ID)
	h.await("acted")
	h.await("said")
	h.run("device", "--key", "key.pem", "unlock")
	want(ask("Jarvis, turn off the kitchen light."), "light is off")
	for _, private := range []string{"benedikt", "France", "Paris"} {
		if strings.Contains(h.log.String(), private) {
			t.Errorf("the log holds %q", private)
		}
	}

	h.run("device", "press", "mic_off")
	stop()
	h.serve()
	want(h.run("status"), "microphone off, authority with nobody")
	if out, err := h.command("device", "press", "pause").CombinedOutput(); err == nil || !strings.Contains(string(out), "signature") {
		t.Errorf("the bare socket opened the microphone: %s", out)
	}
	h.run("device", "--key", "key.pem", "press", "pause")
	pulse.UnplugMicrophone()
	h.until("the microphone is missed", func() bool { return strings.Contains(h.run("status"), "microphone is off") })
	h.run("ledger", "verify")
}

func TestTheDaemonStartsWithNothing(t *testing.T) {
	h := newHousehold(t, "", "SOTTO_MODELS=", "SOTTO_CACHE="+t.TempDir())
	h.run("device", "--key", "key.pem", "keygen")
	h.run("enroll", "ada", "--owner", "--key", "key.pem")
	h.serve()
	status := h.run("status")
	for _, off := range []string{"Hearing is off", "Speech is off", "Chat is off"} {
		if !strings.Contains(status, off) {
			t.Errorf("no %q in:\n%s", off, status)
		}
	}
	h.run("device", "--key", "key.pem", "say", "unlock the front door")
	if asked := h.await("asked"); asked["tier"] != "phone_tap" {
		t.Fatalf("asked %v", asked)
	}
	waiting := h.run("device", "--key", "key.pem", "waiting")
	h.run("device", "--key", "key.pem", "allow", waiting[:8])
	if acted := h.await("acted"); acted["type"] != "lock.unlock" || !strings.Contains(waiting, "unlock the front door") {
		t.Errorf("acted %v on:\n%s", acted, waiting)
	}
	if out, err := h.command("serve").CombinedOutput(); err == nil || !strings.Contains(string(out), "running") {
		t.Errorf("a second daemon: %v, %s", err, out)
	}
}
