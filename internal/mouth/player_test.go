package mouth

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPlayerKeepsOrderHoweverItIsPulled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		player := NewPlayer()
		var added, played []float32
		var marks, reached []int
		for _, n := range rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "chunks") {
			for range n {
				added = append(added, float32(len(added)+1))
			}
			player.Add(added[len(added)-n:])
			at := len(added)
			marks = append(marks, at)
			player.Mark(func() { reached = append(reached, at) })
		}
		for player.Busy() {
			out := slices.Repeat([]float32{-1}, rapid.IntRange(1, 12).Draw(t, "period"))
			player.Pull(out)
			played = append(played, out...)
			if due, _ := slices.BinarySearch(marks, len(played)+1); !slices.Equal(reached, marks[:due]) {
				t.Fatalf("after %d samples, reached %v of %v", len(played), reached, marks)
			}
		}
		if want := append(added, make([]float32, len(played)-len(added))...); !slices.Equal(played, want) {
			t.Fatalf("played %v", played)
		}
	})
}

func TestAMarkCanStopWhatFollowsIt(t *testing.T) {
	player := NewPlayer()
	player.Add([]float32{1})
	player.Mark(player.Clear)
	player.Add([]float32{2})
	player.Mark(func() { t.Error("a cleared mark was called") })
	out := make([]float32, 3)
	if player.Pull(out); !slices.Equal(out, []float32{1, 0, 0}) || player.Busy() {
		t.Errorf("played %v, busy %v", out, player.Busy())
	}
}
