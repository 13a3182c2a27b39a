package device

import (
	"strings"
	"testing"
	"time"
)

func TestChoosingByName(t *testing.T) {
	all := []Info{
		{Kind: Input, Name: "Monitor of USB Speaker", loopback: true},
		{Kind: Input, Name: "USB Mic 2"},
		{Kind: Input, Name: "USB Mic"},
		{Kind: Input, Name: "Built-in Microphone", Default: true},
		{Kind: Output, Name: "USB Speaker"},
	}
	for name, want := range map[string]int{"": 3, "usb mic": 2, "mic 2": 1, "BUILT": 3, "Monitor of USB Speaker": 0} {
		if got, err := choose(all, Input, name); got != want || err != nil {
			t.Errorf("%q chose %d, %v; want %d", name, got, err, want)
		}
	}
	for name, want := range map[string]string{"usb": "more than one", "USB Speaker": `not found: there is "USB Mic 2"`} {
		if _, err := choose(all, Input, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", name, err, want)
		}
	}
}

func TestLostSoundMarksTheNextFrame(t *testing.T) {
	m := &Microphone{frames: make(chan Frame, 1)}
	now := time.Now()
	next := func(after time.Duration) Frame {
		now = now.Add(after)
		m.deliver([]float32{1}, now)
		return <-m.frames
	}
	m.deliver([]float32{2}, now)
	if queued := next(capturePeriod); queued.Gap || queued.Samples[0] != 2 {
		t.Errorf("the frame before the overflow is %+v", queued)
	}
	if !next(capturePeriod).Gap {
		t.Error("a full queue left no gap")
	}
	if next(capturePeriod).Gap {
		t.Error("one gap was marked twice")
	}
	if !next(2 * time.Second).Gap {
		t.Error("a stall longer than the system's buffer left no gap")
	}
}
