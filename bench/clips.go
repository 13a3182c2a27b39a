package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/vad"
	"github.com/sotto/sotto/internal/model"
)

const clockTime = "clock.time"

// A clip is something said, and what a right answer to it does.
type clip struct {
	text       string
	want       string // the type of the action that must run; if empty, any reply from the language model will do
	sound      []float32
	start, end time.Duration // of the speech
	pause      time.Duration // the longest within it
}

// newClip marks the speech as the peer's script does: the 32 ms windows that Silero scores at 0.5 or more.
func newClip(text, want string, sound []float32) clip {
	c := clip{text: text, want: want, sound: sound}
	stream, at := detector().NewStream(), 0
	for frame := range slices.Chunk(sound, vad.Frame) {
		if must(stream.Next(slices.Concat(frame, make([]float32, vad.Frame-len(frame))))) >= 0.5 {
			if c.end == 0 {
				c.start = audio.Duration(at)
			} else {
				c.pause = max(c.pause, audio.Duration(at)-c.end)
			}
			c.end = audio.Duration(at + vad.Frame)
		}
		at += vad.Frame
	}
	return c
}

func silence(d time.Duration) []float32 { return make([]float32, audio.Samples(d)) }

// recorded keeps synthetic speech in the cache: it is slow to make, and never twice the same.
func (p person) recorded(name string, record func() [][]float32) (takes [][]float32) {
	path := filepath.Join(model.CacheDir(), "bench", fmt.Sprintf("%x.gob", sha256.Sum256([]byte(p.voiceName+name))))
	if kept, err := os.ReadFile(path); err == nil && gob.NewDecoder(bytes.NewReader(kept)).Decode(&takes) == nil {
		return takes
	}
	var encoded bytes.Buffer
	takes = record()
	check(errors.Join(gob.NewEncoder(&encoded).Encode(takes), os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, encoded.Bytes(), 0o600)))
	return takes
}

func (p person) speaks(text string) []float32 {
	return p.recorded(text, func() [][]float32 { return [][]float32{must(app.Say(ctx, p.voice(), text))} })[0]
}

func (p person) enrolment() [][]float32 {
	return p.recorded("enrolment", func() [][]float32 { return must(app.SyntheticClips(ctx, p.voice())) })
}

func (p person) says(text, want string) clip {
	return newClip(text, want, slices.Concat(silence(100*time.Millisecond), p.speaks(text), silence(200*time.Millisecond)))
}

func (p person) saysAll(script [][2]string) (clips []clip) {
	for _, line := range script {
		clips = append(clips, p.says(line[0], line[1]))
	}
	return clips
}

func hasRecordings() bool { return exists(shared("data", "speech", "home-commands")) }

func recordings(script [][2]string) (clips []clip) {
	for _, line := range script {
		sound := must(audio.ReadFile(shared("data", "speech", "home-commands", line[0]+".flac")))
		clips = append(clips, newClip(strings.ReplaceAll(line[0], "-", " "), line[1], sound))
	}
	return clips
}

func sounds(clips []clip) (all [][]float32) {
	for _, c := range clips {
		all = append(all, c.sound)
	}
	return all
}

// recordedHalves are the files of home-commands, in an order in which each makes sense.
// The owner is enrolled on one half while the other is played.
var recordedHalves = [2][][2]string{{
	{"set-a-timer-for-5-minutes", "timer.start"},
	{"pause-timer", "timer.pause"},
	{"cancel-timer", "timer.cancel"},
	{"set-a-timer-for-3-hours-and-10-minutes", "timer.start"},
	{"activate-mood-lighting", "scene.turn_on"},
	{"is-the-front-door-locked", "house.get_state"},
	{"turn-off-lights-in-the-office", "light.turn_off"},
	{"what-is-the-outdoor-humidity", "house.get_state"},
	{"whats-the-weather", "weather.get"},
	{"nevermind", "none"},
}, {
	{"add-apples-to-my-shopping-list", "list.add"},
	{"lock-the-front-door", "lock.lock"},
	{"skip-on-tv", "media_player.media_next_track"},
	{"pause", "media_player.media_pause"},
	{"resume", "media_player.media_play"},
	{"run-party-time", "script.turn_on"},
	{"set-kitchen-lights-to-green", "light.turn_on"},
	{"turn-off-all-of-the-lights-in-the-office", "light.turn_off"},
	{"what-time-is-it", clockTime},
	{"whats-the-temperature-of-the-ecobee", "house.get_state"},
	{"whats-the-temperature", "house.get_state"},
}}

// untuned are kept out of tuning: only a whole run looks at them.
var untuned = [][2]string{
	{"Make the living room light blue.", "light.turn_on"},
	{"Could you stop the bedroom fan?", "fan.turn_off"},
	{"Are the kitchen blinds open?", "house.get_state"},
	{"Start a timer for twenty minutes.", "timer.start"},
	{"Mute the TV.", "media_player.volume_mute"},
	{"Switch the bathroom light off.", "light.turn_off"},
}
