package simulation

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sotto/sotto/internal/store"
)

const (
	burstTime     = 5 * time.Minute
	stepsPerBurst = 16
	sweepTime     = 10 * time.Minute // as in the daemon
)

// A gauge is one thing that must not grow, and how much it may differ by chance.
type gauge struct {
	name  string
	slack int
	read  func(*world) int
}

var gauges = []gauge{
	{"heap KiB", 64, func(*world) int {
		runtime.GC()
		runtime.GC() // the first only moves what is pooled aside
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc >> 10) //nolint:gosec // it fits
	}},
	{"goroutines", 0, func(*world) int { return runtime.NumGoroutine() }},
	// A Wall's pipe stands for a socket. SQLite may keep the files of a connection that it has closed.
	{"descriptors", 2, func(w *world) int {
		open := sure(os.Open("/dev/fd"))
		defer open.Close()
		return len(sure(open.Readdirnames(0))) + int(w.walls.open.Load())
	}},
}

func TestNothingGrowsInADay(t *testing.T) {
	readings, counts := soak(t, setting(t, "SOTTO_SOAK_HOURS", 24), stepsPerBurst, func() {})
	t.Log(counts)
	for _, g := range gauges {
		t.Logf("%s by hour: %v", g.name, readings[g.name])
		if g.grows(readings[g.name]) {
			t.Errorf("%s grew", g.name)
		}
	}
	for _, what := range []string{"heard", "visitor", "asked", "done: timer.start", "ran on tap", "agent calls allowed", "transcripts swept"} {
		if counts[what] == 0 {
			t.Errorf("the day had no %q", what)
		}
	}
}

func TestTheSoakCatchesAPlantedLeak(t *testing.T) {
	var hoard [][]byte
	stop := make(chan struct{})
	defer close(stop)
	leak := make(chan struct{})
	go func() { // outside the bubble, which would not let its own goroutines stay
		for range leak {
			go func() { <-stop }()
		}
	}()
	defer close(leak)
	var files []*os.File
	readings, _ := soak(t, 4, 1, func() {
		hoard, files = append(hoard, make([]byte, 16<<10)), append(files, sure(os.Open(os.DevNull)))
		leak <- struct{}{}
	})
	for _, file := range files {
		must(file.Close())
	}
	runtime.KeepAlive(hoard)
	for _, g := range gauges {
		if !g.grows(readings[g.name]) {
			t.Errorf("a leak of %s went unnoticed: %v", g.name, readings[g.name])
		}
	}
}

// grows compares the median of the last quarter with that of the second. The first fills the caches.
func (g gauge) grows(hourly []int) bool {
	median := func(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
	quarter := len(hourly) / 4
	return median(hourly[len(hourly)-quarter:]) > median(hourly[quarter:2*quarter])+g.slack
}

// soak plays bursts of everyday steps on one assistant, with the laws still witnessed, and reads the gauges every hour.
func soak(t *testing.T, hours, steps int, afterBurst func()) (readings map[string][]int, counts tally) {
	if hours < 4 {
		t.Fatal("a soak needs at least 4 hours")
	}
	readings = map[string][]int{}
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, setting(t, "SOTTO_SIM_SEED", 1))
		defer w.close()
		counts = w.tally
		w.leaveOldTranscripts(hours)
		w.fillPool()
		for due := burstTime; due <= time.Duration(hours)*time.Hour && !t.Failed(); due += burstTime {
			for range steps {
				w.step(everyday)
			}
			afterBurst()
			w.pass(due - w.elapsed)
			w.look()
			w.forget()
			if due%sweepTime == 0 {
				w.sweep()
			}
			if due%time.Hour == 0 {
				for _, g := range gauges {
					readings[g.name] = append(readings[g.name], g.read(w))
				}
			}
		}
		w.audit()
	})
	return readings, counts
}

// fillPool opens the database's idle connections now, and not in whichever hour two queries first meet.
func (w *world) fillPool() {
	db := w.setup.Store.DB()
	first, second := sure(db.Conn(context.Background())), sure(db.Conn(context.Background()))
	must(errors.Join(first.Close(), second.Close()))
}

// leaveOldTranscripts gives each hour's sweeps something from last week to erase.
func (w *world) leaveOldTranscripts(hours int) {
	for hour := range hours {
		said := w.now().Add(time.Duration(hour)*time.Hour - store.Retention)
		must(w.setup.Store.AddTranscript(context.Background(), store.Transcript{Time: said, Member: owner, Text: fmt.Sprint(hour)}))
	}
}

func (w *world) sweep() {
	ctx := context.Background()
	expired := func() (n int) {
		must(w.setup.Store.DB().QueryRowContext(ctx, `SELECT count(*) FROM transcripts WHERE expires <= ?`, w.now().Unix()).Scan(&n))
		return n
	}
	w.tally["sweeps"]++
	w.tally["transcripts swept"] += expired()
	must(w.setup.Store.Prune(ctx, w.now()))
	if left := expired(); left > 0 {
		w.t.Errorf("a sweep left %d expired transcripts", left)
	}
}
