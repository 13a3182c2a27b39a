package app

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/privacy"
)

// A satelliteStage is an office with a satellite, whose comforts are open to its one member, Ben.
type satelliteStage struct {
	*devices
	t       *testing.T
	dir     string
	address string
	sounds  chan []float32

	eventsMu sync.Mutex
	events   []event.Event
}

func (s *satelliteStage) must(err error) {
	if s.t.Helper(); err != nil {
		s.t.Fatal(err)
	}
}

func newSatelliteStage(t *testing.T, senses *Senses, ben [][]float32) *satelliteStage {
	s := &satelliteStage{t: t, dir: t.TempDir(), sounds: make(chan []float32, 1)}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.address = free.Addr().String()
	s.must(free.Close())

	clock := loop.NewReal()
	setup := Setup{Loop: clock, Policy: approval.DefaultPolicy(), Senses: senses, World: PracticeWorld(), Trouble: func(err error) { t.Error(err) }}
	setup.Observe = func(e event.Event) {
		s.eventsMu.Lock()
		defer s.eventsMu.Unlock()
		t.Log(e.Fields())
		s.events = append(s.events, e)
	}
	setup.Config, err = config.Parse(fmt.Appendf(nil, "rooms: [{name: office, comforts: members, satellite: %q}]", s.address))
	s.must(err)
	setup.Privacy, err = privacy.New(privacy.Options{})
	s.must(err)
	setup.Store, err = store.Open(t.Context(), home.At(t.TempDir()))
	s.must(err)
	t.Cleanup(func() { s.must(setup.Store.Close()) })
	s.must(enrol.Member(t.Context(), enrol.Deps{Store: setup.Store, Ear: senses.Ear}, enrol.Request{Name: "ben", Role: store.RoleOwner, Voice: ben}))
	assistant, err := Start(t.Context(), setup)
	s.must(err)

	s.devices = newDevices(assistant, &sync.Map{})
	s.open(t.Context(), s.Rooms[0])
	s.running.Go(func() { Every(t.Context(), tickTime, s.Tick) })
	t.Cleanup(func() {
		s.Stop()
		s.running.Wait()
		clock.Settle()
	})
	s.until("the missing satellite is in the status", func() bool { return len(s.offLines()) == 1 })
	return s
}

// runPeer starts a Python program at the satellite's address, and waits until it is connected.
func (s *satelliteStage) runPeer(args ...string) (stop func()) {
	environment := filepath.Join(model.CacheDir(), "tools", "wyoming")
	if _, err := os.Stat(filepath.Join(environment, "installed.txt")); err != nil {
		testkit.Lacks(s.t, "wyoming-satellite, which `scripts/setup.sh wyoming` installs")
	}
	printed, err := os.Create(filepath.Join(s.dir, "printed"))
	s.must(err)
	ctx, kill := context.WithCancel(s.t.Context())
	peer := exec.CommandContext(ctx, filepath.Join(environment, "bin", "python"), append(args, "--uri", "tcp://"+s.address)...)
	peer.Dir, peer.Stdout, peer.Stderr = s.dir, printed, printed
	s.must(peer.Start())
	s.must(printed.Close())
	stop = sync.OnceFunc(func() {
		kill()
		_ = peer.Wait() // it was killed
		s.t.Logf("the peer printed:\n%s", s.file("printed"))
	})
	s.t.Cleanup(stop)
	s.until("the satellite is connected", func() bool { return len(s.offLines()) == 0 })
	return stop
}

// runSatellite starts the real program, with a pipe for its microphone and a file for its speaker.
func (s *satelliteStage) runSatellite(rate int, args ...string) (stop func()) {
	microphone := s.pipe("microphone")
	stop = s.runPeer(append(args, "--name", "office", "--no-zeroconf", "--snd-command", "sh -c 'cat >> speaker'",
		"--mic-command", "cat microphone", "--mic-command-rate", fmt.Sprint(rate))...)
	var feeding sync.WaitGroup
	s.t.Cleanup(func() {
		_ = microphone.Close() // ends a write that nobody reads
		feeding.Wait()
	})
	feeding.Go(func() {
		const step = 20 * time.Millisecond
		var rest []float32
		for due := time.Now(); ; due = due.Add(step) {
			time.Sleep(time.Until(due))
			if len(rest) == 0 && len(s.sounds) > 0 {
				rest = audio.Resample(<-s.sounds, audio.Rate, rate)
			}
			piece := make([]float32, rate/int(time.Second/step))
			rest = rest[copy(piece, rest):]
			if _, err := microphone.Write(audio.PCM16(piece)); err != nil {
				return
			}
		}
	})
	return stop
}

func (s *satelliteStage) pipe(name string) *os.File {
	path := filepath.Join(s.dir, name)
	s.must(syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	s.must(err)
	s.t.Cleanup(func() { _ = pipe.Close() })
	return pipe
}

func (s *satelliteStage) file(name string) []byte {
	content, _ := os.ReadFile(filepath.Join(s.dir, name))
	return content
}

func (s *satelliteStage) say(pause time.Duration, speech []float32) {
	s.sounds <- append(make([]float32, audio.Samples(pause)), speech...)
}

func (s *satelliteStage) until(what string, holds func() bool) {
	s.t.Helper()
	if !testkit.Eventually(holds) {
		s.t.Fatalf("it never came true that %s; off: %q", what, s.offLines())
	}
}

func (s *satelliteStage) all(kinds ...event.Kind) []event.Event {
	s.eventsMu.Lock()
	defer s.eventsMu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.events), func(e event.Event) bool { return !slices.Contains(kinds, e.Kind) })
}

// await returns the nth event of these kinds.
func (s *satelliteStage) await(nth int, kinds ...event.Kind) event.Event {
	s.t.Helper()
	s.until(fmt.Sprint("there were ", nth, " of ", kinds), func() bool { return len(s.all(kinds...)) >= nth })
	return s.all(kinds...)[nth-1]
}
