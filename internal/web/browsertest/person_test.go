package browsertest

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

// needModels fetches what the daemon would, and the voices that play people.
func needModels(t *testing.T, voices ...string) *model.Library {
	t.Helper()
	chromium(t)
	testkit.Program(t, "espeak-ng")
	files := []model.File{
		model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens,
		model.VoiceStamp, model.FaceDetection, model.FaceRecognition,
	}
	for _, name := range append(voices, model.DefaultVoice) {
		weights, config, err := model.Voice(name)
		check(t, err)
		files = append(files, weights, config)
	}
	return testkit.Models(t, files...)
}

// A person is a synthetic voice and a photo.
type person struct {
	t     *testing.T
	voice *mouth.Voice
	face  image.Image
}

func newPerson(t *testing.T, voice, face string) person {
	t.Helper()
	loaded, err := mouth.LoadVoice(needModels(t, voice), voice)
	check(t, err)
	t.Cleanup(loaded.Close)
	return person{t, loaded, photo(t, face)}
}

func photo(t *testing.T, name string) image.Image {
	t.Helper()
	picture, err := eye.ReadPhoto(testkit.Data(t, "faces/"+name))
	check(t, err)
	return picture
}

func (p person) say(text string) []float32 {
	p.t.Helper()
	sound, err := app.Say(p.t.Context(), p.voice, text)
	check(p.t, err)
	return sound
}

// hears plays a sound to the Wall, by switching its microphone off and on, and returns once it was taken as a turn.
func (s *screen) hears(d *daemon, sound []float32) {
	s.t.Helper()
	s.flip("Microphone", false)
	s.willHear(silence(0.7), sound)
	s.flip("Microphone", true)
	d.await("heard")
	s.willHear(silence(1))
}

// counted runs a step for each of the page's prompts, which are headed like "Sentence 1 of 3".
func (s *screen) counted(kind string, step func(prompt string)) {
	s.t.Helper()
	for n, total := 1, 1; n <= total; n++ {
		heading, prompt, _ := strings.Cut(s.reads(fmt.Sprintf(`(?i)%s %d of \d+\n+.+`, kind, n)), "\n")
		_, err := fmt.Sscan(strings.Fields(heading)[3], &total)
		check(s.t, err)
		step(strings.TrimSpace(prompt))
	}
}

func (s *screen) enrolsVoice(p person) {
	s.t.Helper()
	silent := func() bool { return s.value("Microphone level") == "0" }
	s.counted("Sentence", func(sentence string) {
		sound := p.say(sentence)
		s.willHear(silence(0.3), sound)
		s.click("Record")
		s.shows("Listening")
		s.until("moved its level meter", func() bool { return !silent() })
		time.Sleep(audio.Duration(len(sound)))
		s.until("rested its level meter", silent)
		s.click("Done")
	})
	s.willHear(silence(1))
	s.click("Save voice")
}

func (s *screen) enrolsFace(face image.Image) {
	s.t.Helper()
	s.sees(face)
	s.click("Start camera")
	s.counted("Picture", func(string) { s.click("Take picture") })
	s.click("Save face")
}
