package wall_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

func TestSound(t *testing.T) {
	t.Parallel()
	weights, config, err := model.Voice(model.DefaultVoice)
	sure(0, err)
	voice := sure(mouth.LoadVoice(testkit.Models(t, weights, config), model.DefaultVoice))
	t.Cleanup(voice.Close)
	hearing := sure(ear.Load(testkit.Models(t, sure(model.Jobs(model.SpeechDetection.Job, model.RecognitionEncoder.Job))...)))
	t.Cleanup(hearing.Close)
	t.Run("speech is heard unless it has a gap or the microphone is off", func(t *testing.T) { testHearing(t, hearing, voice) })
	t.Run("talk pauses a reply, which goes on though the microphone stalls", func(t *testing.T) { testHolding(t, hearing, voice) })
	t.Run("speech is paced and stops at once", func(t *testing.T) { testSpeaking(t, voice) })
}

// say sends speech and a second of silence, with a gap before the frame of that number.
func (b *browser) say(speech []float32, gapAt int) {
	b.stream(slices.Concat(speech, make([]float32, audio.Rate)), gapAt)
}

func (b *browser) stream(samples []float32, gapAt int) {
	for i, frame := range slices.Collect(slices.Chunk(samples, 1024)) {
		var data []byte
		for _, sample := range frame {
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(sample*32000)))
		}
		b.capture(sound, map[bool]byte{true: 1}[i == gapAt], b.now().tick, data)
	}
}

func testHearing(t *testing.T, hearing *ear.Ear, voice *mouth.Voice) {
	t.Parallel()
	speech := func(text string) []float32 { return sure(app.Say(t.Context(), voice, text)) }
	door, clock := speech("Jarvis, unlock the front door."), speech("Jarvis, what time is it?")
	s := newStage(t, household.Senses{Ear: hearing})
	b := s.connect("room=office")

	b.command(`{"press": "mic_off"}`)
	b.say(door, -1)
	b.command(`{"press": "pause"}`)
	b.say(nil, -1)
	b.say(door, 8)
	b.say(clock, -1)
	b.shows("time is it")
	for _, e := range s.eventsOf(event.Heard) {
		if strings.Contains(e.Text, "door") {
			t.Errorf("heard %q", e.Text)
		}
	}
}

func testSpeaking(t *testing.T, voice *mouth.Voice) {
	t.Parallel()
	s := newStage(t, household.Senses{Voice: voice})
	b := s.connect("room=office")
	s.types("who am I?")
	if b.shows("You're Ada"); b.now().samples > 0 {
		t.Error("sound went to a browser that cannot play it")
	}

	b.command(`{"speaker": true}`)
	later := b.now().tick + 2
	s.until("the room has its voice", func() bool { return b.now().tick >= later })
	s.types("unlock the front door")
	s.until("sound", func() bool { return b.now().samples > 0 })
	began := time.Now()
	s.until("a second of sound", func() bool { return b.now().samples > voice.Rate() })
	if took := time.Since(began); took < 600*time.Millisecond {
		t.Errorf("a second of sound came in %v", took)
	}
	b.command(`{"press": "stop"}`)
	s.until("a hush", func() bool { return b.now().hushed })
	s.until("what was said is reported", func() bool { return len(s.eventsOf(event.Said)) > 1 })
	if last := s.eventsOf(event.Said)[1].Text; !strings.HasPrefix(last, "This would") || strings.Contains(last, "approve") {
		t.Errorf("it claims to have said %q", last)
	}
}

func testHolding(t *testing.T, hearing *ear.Ear, voice *mouth.Voice) {
	t.Parallel()
	talk := sure(app.Say(t.Context(), voice, "Rain is likely in the north."))
	s := newStage(t, household.Senses{Ear: hearing, Voice: voice})
	b := s.connect("room=office")
	b.command(`{"speaker": true}`)
	later := b.now().tick + 2
	s.until("the room has its voice", func() bool { return b.now().tick >= later })
	s.Rooms()[0].Post(conductor.Unprompted{Text: strings.Repeat("The kettle is on the table. ", 20)})
	for step := range 30 { // the microphone keeps pace with the speaker, and hears no echo
		s.until("more sound", func() bool { return b.now().samples > step*voice.Rate()/16 })
		b.stream(make([]float32, audio.Rate/16), -1)
	}
	b.stream(talk[:audio.Rate/2], -1)
	s.until("a pause, and sound after it", func() bool { return b.now().pause > voice.Rate() })
	if b.now().hushed {
		t.Error("the reply was stopped")
	}
}

func encode(frame image.Image) []byte {
	var data bytes.Buffer
	sure(0, jpeg.Encode(&data, frame, nil))
	return data.Bytes()
}

func TestOnlyFreshFramesCountAndAStrangerClearsTheScreen(t *testing.T) {
	t.Parallel()
	sight := sure(eye.Load(testkit.Models(t, model.FaceDetection, model.FaceRecognition)))
	t.Cleanup(sight.Close)
	photo := func(name string) image.Image {
		return sure(eye.ReadPhoto(testkit.Data(t, "faces/london/"+name+".jpg")))
	}
	ada, stranger := encode(photo("001/smiling")), encode(photo("005/neutral"))
	s := newStage(t, household.Senses{Eye: sight, Faces: eye.Gallery{"ada": sure(sight.Enrol(photo("001/neutral")))}})
	b := s.connect("room=office&member=ada")
	filmUntil := func(what string, frame []byte, holds func() bool) {
		t.Helper()
		var sent uint32
		s.until(what, func() bool {
			if tick := b.now().tick; tick > sent {
				b.capture(picture, 0, tick, frame)
				sent = tick
			}
			return holds()
		})
	}

	s.until("the first ticks are stale", func() bool { return b.now().tick > 9 })
	current := b.now().tick
	for _, tick := range []uint32{1, 2, 3, current + 100, current + 101, current + 102, current, current, current} {
		b.capture(picture, 0, tick, ada)
		time.Sleep(50 * time.Millisecond)
	}
	if len(s.eventsOf(event.Authority)) > 0 {
		t.Fatal("stale, early or repeated frames gave authority")
	}
	filmUntil("authority", ada, func() bool { return b.has(`"holders":["ada"]`) })
	b.command(`{"press": "secure_on"}`)
	filmUntil("Secure", ada, func() bool { return b.now().state.Secure })
	s.types("I'm alone")
	s.types("what's my balance?")
	filmUntil("the balance", ada, func() bool { return b.has("dollars") && b.now().state.ShowInbox })

	filmUntil("the balance is hidden", stranger, func() bool { return !b.has("dollars") && !b.now().state.ShowInbox })
	hidden := time.Now()
	filmUntil("a visitor", stranger, func() bool { return b.has("visitor") })
	if late := hidden.Sub(s.eventsOf(event.Secure)[1].Time); late > 300*time.Millisecond {
		t.Errorf("the text went %v after the face ended Secure", late)
	}

	filmUntil("a huge frame is refused", encode(image.NewGray(image.Rect(0, 0, 4000, 8))), func() bool { return b.now().err != nil })
	b.isClosedWith(websocket.StatusUnsupportedData)
}
