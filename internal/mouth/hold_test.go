package mouth

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAHoldEndsByItselfAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const length, fade = 60, 4
		player, sound := NewPlayer(), make([]float32, length)
		for i := range sound {
			sound[i] = float32(i + 1)
		}
		player.Add(slices.Clone(sound))
		before, limit := rapid.IntRange(0, length-fade).Draw(t, "before"), rapid.IntRange(fade, 30).Draw(t, "limit")
		player.Pull(make([]float32, before))
		if !player.hold(limit, fade) || player.hold(limit, fade) {
			t.Fatal("want one hold, which cannot be renewed")
		}
		var played []float32
		for player.Busy() {
			out := slices.Repeat([]float32{-1}, rapid.IntRange(1, 12).Draw(t, "period"))
			player.Pull(out)
			played = append(played, out...)
		}
		want := make([]float32, limit, len(played))
		want = append(want, sound[before:]...)
		for i := range fade {
			share := float32(i+1) / fade
			want[i], want[limit+i] = sound[before+i]*(1-share), sound[before+i]*share
		}
		if !slices.Equal(played, want[:len(played)]) || player.heldFor() != limit {
			t.Fatalf("played %v, want %v", played, want)
		}
	})
}

func TestTheSilenceAfterTheLastWordIsNotHeld(t *testing.T) {
	player := NewPlayer()
	player.Add([]float32{1, 0, 0})
	if player.Pull(make([]float32, 1)); player.hold(10, 2) {
		t.Error("it was held")
	}
}
