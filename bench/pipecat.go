package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/model"
)

// A peerRun is what the Pipecat baseline script prints.
type peerRun struct {
	Version  string `json:"pipecat"`
	Turns    int
	Answered int
	Early    int                        `json:"answered_before_speech_ended"`
	Latency  struct{ P50, P90 float64 } `json:"latency_ms"`
	Stages   json.RawMessage            `json:"stage_p50_ms"`
	Startup  float64                    `json:"startup_s"`
	WarmMiB  float64                    `json:"rss_mib_warm"`
	EndMiB   float64                    `json:"rss_mib_end"`
	Idle     float64                    `json:"idle_percent_of_one_core"`
	Ends     map[string]float64         `json:"speech_end_s"`
}

// The script's own waits: for idle CPU, and for an answer that does not come.
const (
	idleTime   = 10 * time.Second
	giveUpTime = 8 * time.Second
)

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func peerScript() string { return shared("tools", "pipecat-baseline.py") }
func peerPython() string {
	return filepath.Join(model.CacheDir(), "tools", "pipecat", "bin", "python")
}

func hasPeer(results *table) bool {
	switch {
	case *alone || *simulated || *only != "":
		return false
	case !exists(peerScript()):
		results.note("There is no %s, so Sotto's figures stand alone.", peerScript())
		return false
	case !exists(filepath.Join(peerPython(), "..", "..", "installed.txt")):
		results.note("Pipecat is not installed (scripts/setup.sh pipecat), so Sotto's figures stand alone.")
		return false
	}
	return true
}

var preparePeer = sync.OnceFunc(func() { must(drivePeer(0, 0)) })

func drivePeer(idle, giveUp time.Duration, args ...string) ([]byte, error) {
	driver := []string{filepath.Join("bench", "pipecat_driver.py"), peerScript(), fmt.Sprint(idle.Seconds()), fmt.Sprint(giveUp.Seconds())}
	cmd := exec.Command(peerPython(), append(driver, args...)...)
	var log bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1", "PYTHONDONTWRITEBYTECODE=1"), &log
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("running Pipecat: %w\n%s", err, &log)
	}
	trace("%s", &log)
	return out, nil
}

func runPeer(idle, giveUp time.Duration, args ...string) (run peerRun, err error) {
	out, err := drivePeer(idle, giveUp, args...)
	if err != nil {
		return run, err
	}
	return run, json.Unmarshal(out, &run)
}

// peerData writes clips as the script reads them.
func peerData(clips []clip) string {
	dir := machine.TempDir()
	var manifest bytes.Buffer
	for i, c := range clips {
		var wav bytes.Buffer
		name := fmt.Sprint(i, ".wav")
		check(audio.WriteWAV(&wav, c.sound, audio.Rate))
		check(os.WriteFile(filepath.Join(dir, name), wav.Bytes(), 0o600))
		check(json.NewEncoder(&manifest).Encode(map[string]string{"set": "home-commands", "file": name, "text": c.text}))
	}
	check(os.WriteFile(filepath.Join(dir, "manifest.jsonl"), manifest.Bytes(), 0o600))
	return dir
}

// mark gives clips the peer's ends of speech, so that both are timed from the same instants.
func (run peerRun) mark(clips []clip) {
	for i, c := range clips {
		end, found := run.Ends[c.text]
		if !found {
			machine.Fatalf("Pipecat did not mark %q", c.text)
		}
		clips[i].end = seconds(end)
	}
}
