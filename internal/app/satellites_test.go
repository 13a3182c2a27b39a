package app

import (
	"bytes"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

// A satelliteCast is what is said in the tests of satellites, made before any sound has to flow in real time.
type satelliteCast struct {
	senses                                 *Senses
	enrolment                              [][]float32
	lightOn, bare, garage, yes, strangerOn []float32
	chatter                                []float32
}

func newSatelliteCast(t *testing.T) (c satelliteCast) {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	testkit.Program(t, "espeak-ng")
	files := []model.File{
		model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens, model.VoiceStamp,
	}
	for _, name := range model.Voices() {
		weights, config, err := model.Voice(name)
		must(err)
		files = append(files, weights, config)
	}
	library := testkit.Models(t, files...)
	var err error
	c.senses, err = LoadSenses(t.Context(), library, model.DefaultVoice, false)
	must(err)
	t.Cleanup(c.senses.Close)
	load := func(name string) *mouth.Voice {
		voice, err := mouth.LoadVoice(library, name)
		must(err)
		t.Cleanup(voice.Close)
		return voice
	}
	say := func(voice *mouth.Voice, text string) []float32 {
		speech, err := Say(t.Context(), voice, text)
		must(err)
		return speech
	}
	ben := load("en_US-john-medium")
	c.enrolment, err = SyntheticClips(t.Context(), ben)
	must(err)
	c.lightOn, c.bare = say(ben, "Jarvis, turn on the light in the office."), say(ben, "Please turn on the light in the kitchen.")
	c.garage, c.yes = say(ben, "Jarvis, please close the garage door."), say(ben, "Yes, please.")
	stranger := load("en_GB-cori-high")
	c.strangerOn, c.chatter = say(stranger, "Jarvis, turn on the light in the kitchen."), say(stranger, "Rain is likely.")
	return c
}

func TestSatellite(t *testing.T) {
	cast := newSatelliteCast(t)
	var running sync.WaitGroup // they mostly wait, so all run at once whatever the cores
	for name, play := range map[string]func(*satelliteStage){
		"a member's command acts and a stranger's does not": cast.memberAndStranger,
		"its wake word stands for the name":                 cast.wakeWord,
		"an answer counts once the read-back has played":    cast.timelyAnswer,
		"an answer over its buffer does not":                cast.earlyAnswer,
		"its words do nothing":                              forgedWords,
		"it is sent no speech ahead":                        cast.pacing,
		"talk pauses a reply, which then goes on":           cast.holding,
	} {
		running.Go(func() { t.Run(name, func(t *testing.T) { play(newSatelliteStage(t, cast.senses, cast.enrolment)) }) })
	}
	running.Wait()
}

func (c satelliteCast) memberAndStranger(s *satelliteStage) {
	stop := s.runSatellite(48000, "-m", "wyoming_satellite")
	s.say(time.Second, c.lightOn)
	if e := s.await(1, event.Acted, event.Refused); e.Kind != event.Acted || len(e.Action.Targets) != 1 || e.Action.Targets[0].ID != "light.office" {
		s.t.Fatalf("Ben's command ended in %v", e.Fields())
	}
	s.await(1, event.Said)
	s.until("the reply's sound has arrived", func() bool {
		played := s.file("speaker")
		return len(played)-bytes.Count(played, []byte{0}) > c.senses.Voice.Rate()/2
	})
	s.say(time.Second, c.strangerOn)
	if e := s.await(2, event.Acted, event.Refused); e.Kind != event.Refused {
		s.t.Errorf("the stranger's command ended in %v", e.Fields())
	}
	stop()
	s.until("the loss is in the status", func() bool { return strings.Contains(strings.Join(s.offLines(), ""), "office satellite") })
}

func (c satelliteCast) wakeWord(s *satelliteStage) {
	detector := s.pipe("detections")
	s.runSatellite(audio.Rate, "-m", "wyoming_satellite", "--wake-command", "sh -c 'cat detections & cat > /dev/null'",
		"--streaming-start-command", "touch streaming", "--streaming-stop-command", "rm -f streaming")
	_, err := detector.WriteString("ok_nabu\n")
	s.must(err)
	s.until("it streams", func() bool { return s.file("streaming") != nil })
	s.say(time.Second, c.bare)
	if e := s.await(1, event.Acted, event.Refused); e.Kind != event.Acted || s.await(1, event.Heard).Member != "ben" {
		s.t.Fatalf("Ben's command ended in %v", e.Fields())
	}
	s.until("it waits for its wake word again", func() bool { return s.file("streaming") == nil })
}

// answerAfter says yes this long after the read-back's last sound was sent, and returns what comes of that.
func (c satelliteCast) answerAfter(s *satelliteStage, pause time.Duration) event.Event {
	s.runSatellite(audio.Rate, "-m", "wyoming_satellite")
	s.must(s.Unlock("ben", "office"))
	s.say(time.Second, c.garage)
	if e := s.await(1, event.Asked, event.Acted, event.Refused); e.Kind != event.Asked || e.Tier != approval.Voice {
		s.t.Fatalf("the command ended in %v", e.Fields())
	}
	s.await(1, event.Said)
	s.say(pause, c.yes)
	return s.await(2, event.Asked, event.Acted, event.Refused)
}

func (c satelliteCast) timelyAnswer(s *satelliteStage) {
	if e := c.answerAfter(s, 2*time.Second); e.Kind != event.Acted {
		s.t.Errorf("the yes ended in %v", e.Fields())
	}
}

func (c satelliteCast) earlyAnswer(s *satelliteStage) {
	if e := c.answerAfter(s, 0); e.Kind == event.Acted || e.Tier != approval.PhoneTap {
		s.t.Errorf("the yes ended in %v", e.Fields())
	}
}

func (c satelliteCast) pacing(s *satelliteStage) {
	s.runSatellite(audio.Rate, "-m", "wyoming_satellite")
	s.must(s.Type("ben", "office", "what's the weather?"))
	s.until("it speaks", func() bool { return len(s.file("speaker")) > 0 })
	s.must(s.Press("office", "stop", false))
	s.await(1, event.Stopped)
	time.Sleep(time.Second)
	if seconds := float64(len(s.file("speaker"))) / 2 / float64(c.senses.Voice.Rate()); seconds > 1 {
		s.t.Errorf("it was sent %.1f s of a reply that was stopped at its first sound", seconds)
	}
}

func (c satelliteCast) holding(s *satelliteStage) {
	s.runSatellite(audio.Rate, "-m", "wyoming_satellite")
	s.Rooms[0].Post(conductor.Unprompted{Text: strings.Repeat("The kettle is on the table. ", 40)})
	spoken := func() []byte { return bytes.Trim(s.file("speaker"), "\x00") }
	halfSecond := make([]byte, c.senses.Voice.Rate())
	s.until("its echo has had time to return", func() bool { return len(spoken()) > 5*len(halfSecond) })
	before := len(spoken())
	s.say(0, c.chatter)
	s.until("it paused, and went on", func() bool { return bytes.Contains(spoken()[before:], halfSecond) })
	if stops := s.all(event.Stopped); len(stops) > 0 {
		s.t.Errorf("it was stopped: %v", stops)
	}
}

func forgedWords(s *satelliteStage) {
	forger, err := filepath.Abs("testdata/forger.py")
	s.must(err)
	s.must(s.Unlock("ben", "office"))
	s.runPeer(forger)
	sent := func(kind string) func() bool {
		return func() bool { return bytes.Contains(s.file("printed"), []byte(kind)) }
	}
	s.until("its claims were read", sent("pong"))
	s.must(s.Press("office", "mic_off", false))
	s.until("it is paused", sent("pause-satellite"))
	if got := s.all(event.Heard, event.Asked, event.Acted, event.Refused, event.Said); len(got) > 0 {
		s.t.Errorf("its claims led to %v", got)
	}
	s.lent.Store("office", nil)
	s.awaitSpeakerClosed("office") // a Wall takes the room over
}
