// Package wyoming makes a Wyoming satellite the microphone and speaker of a room.
// Sotto calls the satellite and takes only sound from it: words and speakers are for its own ear to find.
package wyoming

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/localnet"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/room"
)

const (
	writeTime = 2 * time.Second
	deadTime  = 12 * time.Second // without a frame
	pingTime  = 3 * time.Second
	steerTime = 50 * time.Millisecond
	// A satellite with a wake word of its own streams until the room has been idle for as long as a follow-up may take.
	awakeTime = 8 * time.Second
)

var (
	errNoSatellite = errors.New("it is a Wyoming service, but not a satellite")
	errHungUp      = errors.New("it hung up, as it does while another server, such as Home Assistant, is using it")
	errSilent      = errors.New("it does not answer")
)

// A Satellite is one room's peer.
type Satellite struct {
	Address string // host and port
	Room    *room.Room
	Ear     *ear.Ear          // nil hears nothing
	Voice   mouth.Synthesizer // nil says nothing
}

// A session is one connection.
type session struct {
	Satellite
	conn net.Conn
	end  context.CancelCauseFunc

	stream   stream // the reader's own
	sounds   chan sound
	playback playback

	answered    atomic.Bool // since the last ping
	woken       atomic.Bool // since steer last looked
	midTurn     atomic.Bool
	speakerless atomic.Bool
}

// Run connects, calls working once the satellite has answered, and serves the room until ctx or the connection ends.
// It returns why.
func (sat Satellite) Run(ctx context.Context, working func()) error {
	conn, err := localnet.Dialer().DialContext(ctx, "tcp", sat.Address)
	if err != nil {
		return err
	}
	ctx, end := context.WithCancelCause(ctx)
	s := &session{Satellite: sat, conn: conn, end: end, sounds: make(chan sound, maxQueuedSounds)}
	var parts sync.WaitGroup
	parts.Go(func() {
		<-ctx.Done()
		_ = conn.Close()
	})
	deaf := s.deaf()
	s.switchMicrophone(deaf)
	s.send(event{kind: "describe"}) // second, since a satellite that is taken still describes itself
	end(s.read(sync.OnceFunc(func() {
		parts.Go(func() { s.steer(ctx, deaf) })
		if s.Ear != nil {
			parts.Go(func() { s.listen(ctx) })
		}
		if s.Voice != nil {
			s.Room.Loop.Call(func() { s.Room.SetVoice(s.Voice) })
			parts.Go(func() { s.speak(ctx) })
		}
		working()
	})))
	parts.Wait()
	return explain(context.Cause(ctx))
}

func explain(err error) error {
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return errSilent
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return errHungUp
	}
	return err
}

// send may be called from anywhere: a connection does not mix its writes.
func (s *session) send(e event) {
	_ = s.conn.SetWriteDeadline(time.Now().Add(writeTime)) // fails only where the write does
	if err := e.writeTo(s.conn); err != nil {
		s.end(err)
	}
}

// read takes frames until one cannot be read. Kinds that are not named here are dropped.
func (s *session) read(described func()) error {
	frames, known := newFrameReader(s.conn), false
	for now := time.Now(); ; {
		_ = s.conn.SetReadDeadline(now.Add(deadTime)) // fails only where the read does
		e, err := frames.next()
		if err != nil {
			return err
		}
		if known = known || e.kind == "info"; known {
			now = time.Now()
		}
		s.answered.Store(true)
		switch e.kind {
		case "info":
			if e.data.Satellite == nil {
				return errNoSatellite
			}
			described()
		case "ping":
			s.send(event{kind: "pong"})
		case "played":
			s.playback.played(now)
		case "run-pipeline":
			s.beginPipeline(e.data)
		case "audio-start", "audio-stop":
			s.stream = stream{woken: s.stream.woken}
		case "audio-chunk":
			if err := s.queueSound(e, time.Now()); err != nil {
				return err
			}
		}
	}
}

// beginPipeline starts a new stream. One that skips the wake stage follows the satellite's own wake word.
func (s *session) beginPipeline(stages data) {
	if s.stream = (stream{woken: stages.StartStage == "asr"}); s.stream.woken {
		s.woken.Store(true)
	}
	if stages.EndStage == "handle" { // a read-back that nobody hears must not be answerable
		s.speakerless.Store(true)
	}
}

func (s *session) deaf() bool { return s.Ear == nil || s.Room.MicrophoneOff() }

// switchMicrophone pauses the satellite or runs it, which also sends it back to waiting for its wake word.
func (s *session) switchMicrophone(off bool) {
	if off {
		s.send(event{kind: "pause-satellite"})
	} else {
		s.send(event{kind: "run-satellite"})
	}
}

// steer keeps the satellite in step with the room, and checks that it is there.
func (s *session) steer(ctx context.Context, deaf bool) {
	steps, pings := time.NewTicker(steerTime), time.NewTicker(pingTime)
	defer steps.Stop()
	defer pings.Stop()
	var engaged time.Time // zero unless its wake word has opened the stream
	for {
		select {
		case <-ctx.Done():
			return
		case <-pings.C:
			if s.answered.Swap(false) {
				s.send(event{kind: "ping"})
			} else {
				s.send(event{kind: "describe"}) // the first release knows no ping
			}
		case now := <-steps.C:
			if s.woken.Swap(false) || !engaged.IsZero() && s.Room.Engaged() {
				engaged = now
			}
			idle := !engaged.IsZero() && now.Sub(engaged) > awakeTime && !s.midTurn.Load()
			if off := s.deaf(); off != deaf || idle {
				deaf, engaged = off, time.Time{}
				s.switchMicrophone(off)
			}
		}
	}
}
