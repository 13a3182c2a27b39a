package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/audio/pulsetest"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

// With no camera nobody has authority, so the room lets members work its comforts.
const oneRoom = "conversation: {off: true}\nrooms:\n  - name: office\n    comforts: members\n"

// benchFootprint runs the real daemon on virtual sound devices. Like the peer's, a first start is not counted.
func benchFootprint(results *table) error {
	pulse, sotto := pulsetest.Start(machine), install()
	defer pulse.Stop()
	sotto.env = pulse.Env()
	kept := must(store.Open(ctx, home.At(sotto.home)))
	check(enrol.Member(ctx, enrol.Deps{Store: kept, Ear: senses().Ear, Eye: senses().Eye}, ada.request(ada.enrolment())))
	check(kept.Close())
	sotto.configure(oneRoom)
	commands := sounds(ada.saysAll([][2]string{
		{"Jarvis, turn on the office light."}, {"Jarvis, set the office light to forty percent."},
		{"Jarvis, set a timer for three hours and ten minutes."}, {"Jarvis, turn off the lights in the office."},
	}))
	var starts []time.Duration
	for range 4 {
		d := sotto.serve()
		starts = append(starts, d.startup)
		d.stop()
	}

	d := sotto.serve()
	say := func(sound []float32) {
		pulse.Play(sound)
		time.Sleep(2 * time.Second)
	}
	say(commands[0])
	warm, idle := d.residentMiB(), d.idlePercent(pulse)
	for _, sound := range commands[1:] {
		say(sound)
	}
	end := d.residentMiB()
	if d.stop(); d.acted.Load() == 0 {
		return fmt.Errorf("the daemon acted on no command: %v", d.Off)
	}
	results.note("While its memory was measured, the daemon acted on %d of %d commands.", d.acted.Load(), len(commands))

	var peer peerRun
	if hasPeer(results) {
		peer = peerOnCommands()
	}
	results.share("Ready to hear", "%.2f s", median(starts[1:]).Seconds(), peer.Startup, 1)
	results.row("Ready to hear, at this build's first start", fmt.Sprintf("%.2f s", starts[0].Seconds()), "", "", "")
	results.share("Memory, warm", "%.0f MiB", warm, peer.WarmMiB, 0.4)
	results.share("Memory, at the end", "%.0f MiB", end, peer.EndMiB, 0.4)
	results.share("Share of a core in a quiet room", "%.1f%%", idle, peer.Idle, 0.5)
	if !hasFaces() {
		return nil
	}
	sotto.configure(oneRoom + "    camera: " + strconv.Quote(stillScene()) + "\n")
	d = sotto.serve()
	defer d.stop()
	if off := strings.Join(d.Off, " "); strings.Contains(off, "camera is off") {
		return fmt.Errorf("the daemon has no camera: %s", off)
	}
	time.Sleep(2 * time.Second)
	watching := d.idlePercent(pulse)
	results.row("Share of a core, camera on a still face, ffmpeg included", fmt.Sprintf("%.1f%%", watching), "", "", results.verdict("under 10%", watching < 10))
	results.row("Memory with that camera, ffmpeg included", fmt.Sprintf("%.0f MiB", d.residentMiB()), "", "", "")
	return nil
}

// stillScene is a film of one photo as a webcam sends it, with the sensor's noise.
func stillScene() string {
	film := filepath.Join(machine.TempDir(), "still.avi")
	out, err := exec.Command(testkit.Program(machine, "ffmpeg"), "-loglevel", "error", "-i", ada.photoFile("smiling"),
		"-vf", "scale=480:480,pad=640:480:80:0,format=yuvj420p,loop=-1:1,setpts=N/15/TB,noise=alls=4:allf=t", "-r", "15", "-t", "25", "-c:v", "mjpeg", "-q:v", "5", film).CombinedOutput()
	if err != nil {
		machine.Fatalf("ffmpeg: %v: %s", err, out)
	}
	return film
}

// idlePercent is the share of one core that is used while the microphone gets a faint hiss.
func (d *daemon) idlePercent(pulse *pulsetest.Server) float64 {
	hiss, random := silence(idleTime), rand.New(rand.NewPCG(1, 1))
	for i := range hiss {
		hiss[i] = float32(random.NormFloat64() * 0.001)
	}
	const user, system, ticksPerSecond = 14, 15, 100
	ticks := func() float64 { return d.sum(user) + d.sum(system) }
	before, began := ticks(), time.Now()
	pulse.Play(hiss)
	return 100 * (ticks() - before) / ticksPerSecond / time.Since(began).Seconds()
}

func (d *daemon) residentMiB() float64 {
	const pages = 24
	return d.sum(pages) * float64(os.Getpagesize()) / (1 << 20)
}

// sum adds up a field of /proc/PID/stat, as proc(5) numbers them, over the daemon and its children.
func (d *daemon) sum(field int) (total float64) {
	pids := []string{strconv.Itoa(d.pid)}
	for _, list := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", d.pid))) {
		children, _ := os.ReadFile(list) // the thread may have ended
		pids = append(pids, strings.Fields(string(children))...)
	}
	for _, pid := range pids {
		_, afterName, _ := strings.Cut(string(must(os.ReadFile("/proc/"+pid+"/stat"))), ") ")
		total += must(strconv.ParseFloat(strings.Fields(afterName)[field-3], 64))
	}
	return total
}
