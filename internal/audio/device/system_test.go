//go:build cgo

package device_test

import (
	"errors"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/audio/pulsetest"
	"github.com/sotto/sotto/internal/mouth"
)

const pitch = 440

func halfSecondTone(rate int) []float32 {
	tone := make([]float32, rate/2)
	for i := range tone {
		tone[i] = float32(0.5 * math.Sin(2*math.Pi*pitch*float64(i)/float64(rate)))
	}
	return tone
}

// cycles counts the swings of a tone, which silence before, after or within it does not change.
func cycles(samples []float32) (n int) {
	high := false
	for _, sample := range samples {
		if !high && sample > 0.4 {
			high, n = true, n+1
		} else if sample < -0.4 {
			high = false
		}
	}
	return n
}

func checkTone(t *testing.T, samples []float32) {
	t.Helper()
	loud := 0
	for _, sample := range samples {
		if sample > 0.25 {
			loud++ // a third of a sine is above half its height
		}
	}
	if n, length := cycles(samples), audio.Duration(3*loud); math.Abs(float64(n-pitch/2)) > 10 || math.Abs(length.Seconds()-0.5) > 0.03 {
		t.Errorf("heard %d cycles in %v, want %d in 500ms", n, length, pitch/2)
	}
}

func TestMicrophoneHearsTheRoom(t *testing.T) {
	for _, name := range []string{"", "virtual-mic"} {
		server := pulsetest.Start(t)
		server.Use()
		microphone, err := device.OpenMicrophone(name)
		if err != nil {
			t.Fatal(err)
		}
		<-microphone.Frames()
		server.Play(append(halfSecondTone(audio.Rate), make([]float32, audio.Rate/2)...))
		microphone.Close()
		var heard []float32
		for frame := range microphone.Frames() {
			if audio.Duration(len(frame.Samples)) > 20*time.Millisecond || frame.At.IsZero() {
				t.Fatalf("a frame of %d samples at %v", len(frame.Samples), frame.At)
			}
			heard = append(heard, frame.Samples...)
		}
		checkTone(t, heard)
	}
}

func TestSpeakerPlaysWhatItPulls(t *testing.T) {
	const rate = 22050
	server := pulsetest.Start(t)
	server.Use()
	recording := server.Record()
	player, played := mouth.NewPlayer(), make(chan struct{})
	for _, samples := range [][]float32{make([]float32, rate/4), halfSecondTone(rate), make([]float32, rate/2)} {
		player.Add(samples)
	}
	player.Mark(func() { close(played) })
	speaker, err := device.OpenSpeaker(pulsetest.Speaker, rate, player.Pull)
	if err != nil {
		t.Fatal(err)
	}
	defer speaker.Close()
	await(t, played, "the end of the tone")
	checkTone(t, recording.Samples())
}

func TestDevicesEndWithTheirServer(t *testing.T) {
	server := pulsetest.Start(t)
	server.Use()
	microphone, micErr := device.OpenMicrophone("")
	speaker, speakerErr := device.OpenSpeaker("", audio.Rate, func([]float32) {})
	if err := errors.Join(micErr, speakerErr); err != nil {
		t.Fatal(err)
	}
	<-microphone.Frames()
	server.Stop()
	await(t, microphone.Done(), "the microphone's end")
	await(t, speaker.Done(), "the speaker's end")
	for range microphone.Frames() {
	}
	microphone.Close()
	speaker.Close()
}

func TestRestingDevicesLoseNothingAndStillDie(t *testing.T) {
	server := pulsetest.Start(t)
	server.Use()
	recording, player := server.Record(), mouth.NewPlayer()
	var pulls atomic.Int64
	microphone, micErr := device.OpenMicrophone("")
	speaker, speakerErr := device.OpenSpeaker("", audio.Rate, func(out []float32) {
		pulls.Add(1)
		player.Pull(out)
	})
	if err := errors.Join(micErr, speakerErr); err != nil {
		t.Fatal(err)
	}
	defer speaker.Close()
	<-microphone.Frames()
	microphone.Rest(true)
	speaker.Rest(true)
	before := pulls.Load()
	server.Play(append(halfSecondTone(audio.Rate), make([]float32, audio.Rate/2)...))
	microphone.Close()
	var heard []float32
	for frame := range microphone.Frames() {
		if heard = append(heard, frame.Samples...); frame.Gap {
			t.Error("resting made a gap")
		}
	}
	checkTone(t, heard)
	if n := pulls.Load() - before; n > 20 {
		t.Errorf("a resting speaker pulled %d times in a second", n)
	}

	played := make(chan struct{})
	player.Add(append(halfSecondTone(audio.Rate), make([]float32, audio.Rate/2)...))
	player.Mark(func() { close(played) })
	speaker.Rest(false)
	await(t, played, "the end of the tone")
	checkTone(t, recording.Samples())

	speaker.Rest(true)
	server.Stop()
	await(t, speaker.Done(), "the speaker's end")
}

func TestNoMicrophoneIsAnError(t *testing.T) {
	server := pulsetest.Start(t)
	server.Use()
	if info, err := device.Find(device.Input, ""); info.Name != pulsetest.Microphone {
		t.Fatalf("the default is %+v, %v", info, err)
	}
	if _, err := device.OpenMicrophone("Headset"); !errors.Is(err, device.ErrAbsent) {
		t.Errorf("an unknown name: %v", err)
	}
	// The server now offers a speaker's monitor as its default input.
	server.UnplugMicrophone()
	if _, err := device.OpenMicrophone(""); !errors.Is(err, device.ErrAbsent) {
		t.Errorf("with only speakers: %v", err)
	}
}

func await(t *testing.T, event <-chan struct{}, what string) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(20 * time.Second):
		t.Fatalf("%s did not come", what)
	}
}
