package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/model"
)

// rounds is how often the contenders take turns, so that a busy moment falls on all of them.
const rounds = 5

// A contender does one round, and returns how long each call took.
type contender func() ([]time.Duration, error)

// medians returns each contender's median over all the calls of all rounds.
func medians(contenders ...contender) ([]time.Duration, error) {
	calls := make([][]time.Duration, len(contenders))
	for range rounds {
		for i, round := range contenders {
			times, err := round()
			if err != nil {
				return nil, err
			}
			calls[i] = append(calls[i], times...)
		}
	}
	var middle []time.Duration
	for _, times := range calls {
		middle = append(middle, median(times))
	}
	return middle, nil
}

func median(times []time.Duration) time.Duration { return percentile(times, 50) }

// percentile interpolates between ranks, as NumPy does for the peer. Of no times it is zero.
func percentile(times []time.Duration, p float64) time.Duration {
	if len(times) == 0 {
		return 0
	}
	times = slices.Sorted(slices.Values(times))
	rank := p / 100 * float64(len(times)-1)
	low, high := times[int(rank)], times[min(int(rank)+1, len(times)-1)]
	return low + time.Duration((rank-float64(int(rank)))*float64(high-low))
}

// inGo times call on each input, after a pass that warms up.
func inGo[T any](inputs []T, call func(T) error) contender {
	return func() ([]time.Duration, error) {
		times := make([]time.Duration, len(inputs))
		for range 2 {
			for i, input := range inputs {
				began := time.Now()
				if err := call(input); err != nil {
					return nil, err
				}
				times[i] = time.Since(began)
			}
		}
		return times, nil
	}
}

// inPython does the same with one of the calls in contenders.py.
func inPython[T any](inputs []T, call string) contender {
	return func() (times []time.Duration, err error) {
		encoded, err := json.Marshal(inputs)
		if err != nil {
			return nil, err
		}
		out, err := python(encoded, filepath.Join("bench", "contenders.py"), call)
		if err != nil {
			return nil, err
		}
		return times, json.Unmarshal(out, &times)
	}
}

func python(input []byte, args ...string) ([]byte, error) {
	cmd := exec.Command(filepath.Join(model.CacheDir(), "tools", "peers", "bin", "python"), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("the Python that `make bench` sets up: %w", err)
	}
	return out, nil
}
