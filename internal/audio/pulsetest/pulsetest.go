// Package pulsetest gives a test a private PulseAudio server, whose default devices are a virtual microphone and speaker.
package pulsetest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/testkit"
)

// The names of the virtual devices. The microphone does not hear the speaker.
const (
	Microphone = "Virtual-Microphone"
	Speaker    = "Virtual-Speaker"
)

// Without norewinds, an idle null sink takes up to 2 s to notice a new stream.
const script = `
load-module module-null-sink sink_name=speaker rate=48000 norewinds=1 sink_properties=device.description=` + Speaker + `
load-module module-null-sink sink_name=room rate=48000 channels=1 norewinds=1 sink_properties=device.description=Room
load-module module-remap-source source_name=microphone master=room.monitor source_properties=device.description=` + Microphone + `
set-default-sink speaker
set-default-source microphone
load-module module-native-protocol-unix auth-anonymous=1 auth-cookie-enabled=0 socket=%s
`

// A Server is a running PulseAudio, which ends with its test.
type Server struct {
	t      testing.TB
	dir    string
	daemon *exec.Cmd
}

// Start runs a server and waits until it answers.
func Start(t testing.TB) *Server {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("virtual sound devices need Linux")
	}
	program := testkit.Program(t, "pulseaudio")
	dir, err := os.MkdirTemp("", "pulse") //nolint:usetesting // a test's own folder can be too long for a socket's address
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	s := &Server{t: t, dir: dir}

	scriptFile := filepath.Join(dir, "start.pa")
	if err := os.WriteFile(scriptFile, fmt.Appendf(nil, script, s.socket()), 0o600); err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	s.daemon = exec.Command(program, "-n", "--file", scriptFile,
		"--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes", "--realtime=no", "--high-priority=no")
	s.daemon.Env = []string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir}
	s.daemon.Stderr = &log
	if err := s.daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	if !testkit.Eventually(func() bool { return s.client("pactl", "info").Run() == nil }) {
		s.Stop()
		t.Fatalf("PulseAudio did not start:\n%s", &log)
	}
	return s
}

func (s *Server) socket() string { return filepath.Join(s.dir, "socket") }

// Env is what to add to a child's environment for it to use the server.
func (s *Server) Env() []string {
	return []string{"PULSE_SERVER=unix:" + s.socket(), "PULSE_COOKIE=" + filepath.Join(s.dir, "cookie")}
}

// Use points this process at the server until the test ends.
func (s *Server) Use() {
	for _, variable := range s.Env() {
		name, value, _ := strings.Cut(variable, "=")
		s.t.Setenv(name, value)
	}
}

// Stop kills the server, and so its devices.
func (s *Server) Stop() {
	_ = s.daemon.Process.Kill()
	_ = s.daemon.Wait()
}

// UnplugMicrophone leaves the server with only its speakers.
func (s *Server) UnplugMicrophone() {
	s.t.Helper()
	s.run(s.client("pactl", "unload-module", "module-remap-source"))
}

// Play sounds samples, at audio.Rate, before the microphone. It returns when they have ended.
func (s *Server) Play(samples []float32) {
	s.t.Helper()
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	if err != nil {
		s.t.Fatal(err)
	}
	play := s.pacat("--playback", "--device=room", "--latency-msec=200")
	play.Stdin = bytes.NewReader(raw)
	s.run(play)
}

// A Recording collects what the speaker plays, silence included, until the test ends.
type Recording struct {
	mu  sync.Mutex
	raw []byte
}

// Record starts a recording, and returns once it is under way.
func (s *Server) Record() *Recording {
	s.t.Helper()
	recording := &Recording{}
	record := s.pacat("--record", "--device=speaker.monitor", "--latency-msec=50")
	record.Stdout = recording
	if err := record.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = record.Wait() })
	if !testkit.Eventually(func() bool { return len(recording.Samples()) > 0 }) {
		s.t.Fatal("the virtual speaker cannot be recorded")
	}
	return recording
}

func (r *Recording) Write(raw []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.raw = append(r.raw, raw...)
	return len(raw), nil
}

// Samples returns everything so far, at audio.Rate.
func (r *Recording) Samples() []float32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	samples := make([]float32, len(r.raw)/4)
	_, _ = binary.Decode(r.raw, binary.LittleEndian, samples)
	return samples
}

func (s *Server) pacat(args ...string) *exec.Cmd {
	return s.client("pacat", append(args, "--raw", "--format=float32le", "--channels=1", fmt.Sprint("--rate=", audio.Rate))...)
}

func (s *Server) client(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.t.Context(), testkit.Program(s.t, name), args...)
	command.Env = append(s.Env(), "HOME="+s.dir)
	return command
}

func (s *Server) run(command *exec.Cmd) {
	s.t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", command, err, output)
	}
}
