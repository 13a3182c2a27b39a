package app_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/testkit/tmuxtest"
)

func TestASpokenDictationIsOneMessageAcrossAPause(t *testing.T) {
	const speaker = "en_US-john-medium"
	must := (&family{t: t}).must
	testkit.Program(t, "espeak-ng")
	weights, settings, err := model.Voice(speaker)
	must(err)
	library := testkit.Models(t, weights, settings,
		model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens, model.VoiceStamp)
	e, err := ear.Load(library)
	must(err)
	t.Cleanup(e.Close)
	voice, err := mouth.LoadVoice(library, speaker)
	must(err)
	t.Cleanup(voice.Close)
	clips, err := app.SyntheticClips(t.Context(), voice)
	must(err)
	w := newWorkshop(t, func(s *app.Setup) {
		must(enrol.Member(t.Context(), enrol.Deps{Store: s.Store, Ear: e}, enrol.Request{Name: "ada", Role: store.RoleOwner, Voice: clips}))
	})
	agent, hearing := w.inTmux(tmuxtest.Options{}), w.Rooms[0].Listen(e)

	sound := func(samples []float32) (said string) {
		for frame := range slices.Chunk(samples, audio.Samples(100*time.Millisecond)) {
			w.clock.Advance(audio.Duration(len(frame)))
			must(hearing.Feed(frame, w.clock.Now()))
			w.Tick()
			said += w.play()
		}
		return said
	}
	say := func(text string, pause time.Duration) string {
		speech, err := app.Say(t.Context(), voice, text)
		must(err)
		return sound(append(speech, make([]float32, audio.Samples(pause))...))
	}

	must(w.Unlock("ada", ""))
	w.silent(say("Jarvis, tell the agent to remove the migrations", 2*time.Second))
	w.expect(say("that never shipped.", 4*time.Second), "remove the migrations that never shipped")
	w.sent(agent)
	w.expect(say("Yes, go ahead.", time.Second), "Delivered")
	if got := agent.Submitted(); len(got) != 1 || strings.TrimSuffix(got[0], ".") != "remove the migrations that never shipped" {
		t.Errorf("the agent got %q", got)
	}
}
