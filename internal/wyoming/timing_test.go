package wyoming

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/audio"
)

const ms = time.Millisecond

var epoch = time.Unix(1e9, 0)

func drawTime(t *rapid.T, name string, from, to int) time.Duration {
	return time.Duration(rapid.IntRange(from, to).Draw(t, name)) * ms
}

func TestSoundThatWasHeldUpKeepsItsAge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var clock captureClock
		length, stall := drawTime(t, "chunk", 10, 128), drawTime(t, "stall", 0, 5000)
		for at := time.Duration(0); at < 8*time.Second; at += length {
			arrived := at
			if at > time.Second {
				arrived = max(at, time.Second+stall+at/100)
			}
			captured, gap := clock.date(epoch.Add(arrived), length)
			if off := captured.Sub(epoch.Add(at)); off.Abs() > 20*ms || gap != (at == 0) {
				t.Fatalf("at %v it is off by %v, gap %v", at, off, gap)
			}
		}
	})
}

func quietChunk(length time.Duration) event {
	return event{data: data{format: format{audio.Rate, 2, 1}}, payload: make([]byte, 2*audio.Samples(length))}
}

func TestNothingAfterMissingSoundIsHeardBeforeTheGap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var in stream
		queue := make(chan sound, maxQueuedSounds)
		length, missing := drawTime(t, "chunk", 10, 100), drawTime(t, "missing", 160, 5000)
		_ = in.take(quietChunk(length), epoch, queue)
		<-queue
		for at := length; at < time.Second; at += length {
			_ = in.take(quietChunk(length), epoch.Add(missing+at), queue)
		}
		if len(queue) == 0 || !(<-queue).gap {
			t.Fatal("no gap came first")
		}
	})
}

func TestAFullQueueIsAGap(t *testing.T) {
	var in stream
	queue := make(chan sound, 1)
	for i, step := range []struct {
		length time.Duration
		gap    bool
	}{{pieceTime, true}, {2 * pieceTime, false}, {pieceTime, true}, {pieceTime, false}} {
		if err := in.take(quietChunk(step.length), epoch, queue); err != nil || (<-queue).gap != step.gap {
			t.Errorf("chunk %d: want gap %v; %v", i, step.gap, err)
		}
	}
}

func TestOnlyATurnOverThePlaybackIsBackdated(t *testing.T) {
	sent := epoch.Add(3 * time.Second)
	for name, c := range map[string]struct {
		then func(*playback)
		end  time.Duration // after the last sound was sent
	}{
		"no report":       {func(*playback) {}, playbackLag},
		"an early report": {func(p *playback) { p.played(sent) }, playbackLag},
		"a late report":   {func(p *playback) { p.played(sent.Add(2 * time.Second)) }, 2 * time.Second},
		"a stall":         {func(p *playback) { p.heldUp(epoch, epoch.Add(time.Second)) }, playbackLag + time.Second},
		"a second run":    {func(p *playback) { p.begin(sent) }, 2 * playbackLag},
		"a report that is due": {func(p *playback) {
			p.played(sent)
			p.begin(sent)
		}, reportTime},
	} {
		var p playback
		p.begin(epoch)
		p.send(sent)
		c.then(&p)
		early, timely := sent.Add(c.end-ms), sent.Add(c.end)
		if dated := early.Add(-p.backdating(early)); dated.After(sent.Add(-lastWordTime)) || p.backdating(timely) != 0 {
			t.Errorf("with %s, a turn is moved by %v just before the end and %v at it", name, p.backdating(early), p.backdating(timely))
		}
	}
}
