package room_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/privacy"
)

const (
	beat      = 20 * time.Millisecond
	droneTime = 5 * time.Second
	droneText = "One two three four five six seven eight nine ten."
)

// A drone is a voice that never falls silent, so any silence at the speaker is a hold.
type drone struct{}

func (drone) Rate() int { return audio.Rate }

func (drone) Speak(_ context.Context, _ string, chunk func([]float32)) error {
	sound := make([]float32, audio.Samples(droneTime))
	for i := range sound {
		sound[i] = float32(0.2 + 0.1*math.Sin(float64(i)/10))
	}
	chunk(sound)
	return nil
}

// A silence is a stretch of a reply in which its speaker was given nothing.
type silence struct{ from, length time.Duration }

// talkOver has the office say something while a sound reaches its microphone from a given time.
func (h *house) talkOver(hearing *room.Hearing, say conductor.Unprompted, sound []float32, from time.Duration, each func(time.Duration)) (silences []silence) {
	h.handle(h.office, say)
	microphone, silent := slices.Concat(make([]float32, audio.Samples(from)), sound), false
	for at := time.Duration(0); h.office.Speaking() || hearing.Busy(); at += beat {
		out, in := make([]float32, audio.Samples(beat)), make([]float32, audio.Samples(beat))
		h.office.Player.Pull(out)
		h.clock.Settle()
		was := silent
		if silent = h.office.Speaking() && slices.Max(out) == 0; silent && !was {
			silences = append(silences, silence{from: at - from})
		}
		if silent {
			silences[len(silences)-1].length += beat
		}
		microphone = microphone[copy(in, microphone):]
		h.clock.Advance(beat)
		h.must(hearing.Feed(in, h.clock.Now()))
		each(at - from)
	}
	return silences
}

func TestTalkOverAReply(t *testing.T) {
	weights, config, err := model.Voice(mouth.DefaultVoice)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Program(t, "espeak-ng")
	lib := testkit.Models(t, weights, config, model.SpeechDetection, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens)
	e, err := ear.Load(lib)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	voice, err := mouth.LoadVoice(lib, mouth.DefaultVoice)
	if err != nil {
		t.Fatal(err)
	}
	defer voice.Close()
	begin := func(t *testing.T, text string) (*house, *room.Hearing, []float32) {
		h := newHouse(t)
		h.office.SetVoice(drone{})
		sound, err := app.Say(t.Context(), voice, text)
		h.must(err)
		return h, h.office.Listen(e), sound
	}
	reply, nothing := conductor.Unprompted{Text: droneText}, func(time.Duration) {}

	for _, text := range []string{"Stop.", "Be quiet."} {
		t.Run(text, func(t *testing.T) {
			h, hearing, sound := begin(t, text)
			for range 2 { // a real interruption causes no backing off
				silences := h.talkOver(hearing, reply, sound, 1100*time.Millisecond, nothing)
				if len(silences) != 1 || silences[0].from > 200*time.Millisecond || h.lastSaid() != "One two three" {
					t.Errorf("silences %v, and said %q", silences, h.lastSaid())
				}
			}
			if stops := h.roomsOf(event.Stopped); stops != "office office" {
				t.Errorf("stopped in %q", stops)
			}
		})
	}

	t.Run("other talk holds it once, and loses nothing", func(t *testing.T) {
		h, hearing, sound := begin(t, "Rain is likely in the north tonight.")
		faint := slices.Clone(sound)
		for i := range faint {
			faint[i] /= 8
		}
		silences := h.talkOver(hearing, reply, slices.Concat(faint, sound), time.Second, nothing)
		if len(silences) != 1 || silences[0].length > 1200*time.Millisecond || h.lastSaid() != droneText || h.roomsOf(event.Stopped) != "" {
			t.Errorf("silences %v, and said %q", silences, h.lastSaid())
		}
		for _, step := range []struct {
			after time.Duration
			holds int
		}{{40 * time.Second, 0}, {40 * time.Second, 0}, {61 * time.Second, 1}} {
			h.wait(step.after)
			if silences := h.talkOver(hearing, reply, sound[:audio.Rate/3], time.Second, nothing); len(silences) != step.holds {
				t.Errorf("%v later, silences %v", step.after, silences)
			}
		}
	})

	for newcomer, talk := range map[string]time.Duration{"a sensor's newcomer": time.Second, "the talker": 2 * time.Second} {
		t.Run("what is private does not resume before "+newcomer, func(t *testing.T) {
			h, hearing, sound := begin(t, "Rain is likely in the north and in the west tonight.")
			h.handle(h.office, conductor.Unlocked{Member: "ada"})
			h.hears(h.office, ada, "Jarvis, I'm alone")
			h.handle(h.office, conductor.Pressed{Button: conductor.Stop})
			h.events = nil
			private := conductor.Unprompted{To: "ada", Text: droneText, Sources: []privacy.Source{privacy.Health}, Delivered: true}
			silences := h.talkOver(hearing, private, sound[:audio.Samples(talk)], 1100*time.Millisecond, func(at time.Duration) {
				if at == 700*time.Millisecond && talk == time.Second {
					h.handle(h.office, conductor.Occupied{Others: true})
				}
			})
			i := slices.IndexFunc(h.events, func(e event.Event) bool { return e.Kind == event.Said })
			if len(silences) != 1 || h.events[i].Text != "One two three" || !strings.Contains(h.lastSaid(), "phone") {
				t.Errorf("silences %v, and events %v", silences, h.events)
			}
		})
	}
}
