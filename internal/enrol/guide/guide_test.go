package guide

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/device"
)

// A person presses Enter when prompted, and again after saying the next of their takes.
type person struct {
	keys   *io.PipeWriter
	screen strings.Builder
	takes  [][]device.Frame
	open   int
}

func (p *person) Write(text []byte) (int, error) {
	if strings.Contains(string(text), "Press Enter to") {
		_, _ = p.keys.Write([]byte("\n"))
	}
	return p.screen.Write(text)
}

type microphone struct {
	*person
	frames chan device.Frame
}

func (m microphone) Frames() <-chan device.Frame { return m.frames }
func (m microphone) Close()                      { m.open-- }

func (p *person) microphone() (Microphone, error) {
	take, m := p.takes[0], microphone{p, make(chan device.Frame)}
	p.takes, p.open = p.takes[1:], p.open+1
	go func() {
		for _, frame := range take {
			m.frames <- frame
		}
		if !take[len(take)-1].Gap {
			_, _ = p.keys.Write([]byte("\n"))
		}
	}()
	return m, nil
}

func attend(t *testing.T, takes ...[]device.Frame) (*Guide, *person) {
	t.Helper()
	in, keys := io.Pipe()
	t.Cleanup(func() { _ = keys.Close() })
	p := &person{keys: keys, takes: takes}
	return New(t.Context(), in, p), p
}

func sound(level float32, seconds float64) []device.Frame {
	return []device.Frame{{Samples: slices.Repeat([]float32{level, -level}, int(seconds*audio.Rate/2))}}
}

func TestBadTakesAreRecordedAgain(t *testing.T) {
	broken := append(sound(0.1, 2), device.Frame{Gap: true})
	g, p := attend(t, sound(0, 2), sound(1, 2), sound(0.1, 0.2), broken, sound(0.1, 2), sound(0.1, 3))
	clips, err := g.Record(t.Context(), p.microphone, EnrolmentSentences[:2])
	if err != nil || len(clips) != 2 || len(clips[0]) != 2*audio.Rate || len(clips[1]) != 3*audio.Rate || p.open != 0 {
		t.Fatalf("%d clips, %d microphones open, %v", len(clips), p.open, err)
	}
	for _, want := range []string{"Nothing was heard", "too loud", "too short", "sound was lost", EnrolmentSentences[1], "[##########"} {
		if !strings.Contains(p.screen.String(), want) {
			t.Errorf("the screen lacks %q", want)
		}
	}
}

func TestSkippingOpensNoDevice(t *testing.T) {
	g := New(t.Context(), strings.NewReader("s\n"), io.Discard)
	if _, err := g.Record(t.Context(), nil, EnrolmentSentences); !errors.Is(err, ErrSkipped) {
		t.Errorf("voice: %v", err)
	}
	if _, err := g.Photograph(t.Context(), nil, nil); !errors.Is(err, ErrSkipped) {
		t.Errorf("face, with the input closed: %v", err)
	}
}

func TestPicturesAreTakenUntilGood(t *testing.T) {
	g, p := attend(t)
	camera := func(ctx context.Context, frame func(image.Image)) error {
		for ctx.Err() == nil {
			frame(image.NewGray(image.Rect(0, 0, 1, 1)))
			time.Sleep(time.Millisecond)
		}
		return ctx.Err()
	}
	checks := 0
	photos, err := g.Photograph(t.Context(), camera, func(image.Image) error {
		if checks++; checks == 2 {
			return errors.New("no face found")
		}
		return nil
	})
	if err != nil || len(photos) != len(Poses) || checks != len(Poses)+1 || !strings.Contains(p.screen.String(), "no face found") {
		t.Errorf("%d photos after %d checks, %v", len(photos), checks, err)
	}
}

func TestAMissingCameraIsReported(t *testing.T) {
	g, _ := attend(t)
	absent := errors.New("there is no such device")
	if _, err := g.Photograph(t.Context(), func(context.Context, func(image.Image)) error { return absent }, nil); !errors.Is(err, absent) {
		t.Errorf("got %v", err)
	}
}
