package eye

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// noisy is a frame as a camera's sensor would give it, in light of the given strength.
func noisy(frame *image.RGBA, light, noise float64, seed uint64) *image.RGBA {
	random, out := rand.New(rand.NewPCG(seed, 0)), copyOf(frame)
	for i, v := range out.Pix {
		if i%4 != 3 {
			out.Pix[i] = uint8(min(max(float64(v)*light+random.NormFloat64()*noise, 0), 255))
		}
	}
	return out
}

func seated(t *testing.T, name string) *image.RGBA {
	return placed(photo(t, name), image.Rect(200, 100, 338, 268), 640, 480)
}

func TestWatcherRestsOnAStillSceneButNotForEver(t *testing.T) {
	w, frame := loadEye(t).NewWatcher(nil), seated(t, ben)
	detections, embeddings := 0, 0
	for i := range maxReuse + 1 {
		if len(must(w.Look(noisy(frame, 1, 3, uint64(i))))) != 1 {
			t.Fatal("lost the face")
		}
		if w.age == 0 {
			detections++
		}
		if w.known[0].age == 0 {
			embeddings++
		}
	}
	if detections != 2 || embeddings != 2 {
		t.Errorf("%d detections and %d embeddings in %d frames", detections, embeddings, maxReuse+1)
	}
}

func TestWatcherNoticesEveryChangeAtOnce(t *testing.T) {
	e := loadEye(t)
	g, w := household(t, e), e.NewWatcher(nil)
	for i, step := range []struct {
		frame image.Image
		want  []string
	}{
		{seated(t, ben), []string{"ben"}},
		{seated(t, cy), []string{""}},
		{seated(t, ben), []string{"ben"}},
		{SideBySide(seated(t, ben), photo(t, cy)), []string{"", "ben"}},
		{SideBySide(), nil},
		{photo(t, ada), []string{"ada"}},
	} {
		if got := who(g, must(w.Look(step.frame))); !slices.Equal(got, step.want) {
			t.Errorf("frame %d: saw %q, want %q", i, got, step.want)
		}
	}
}

func TestSwapTooFaintForTheGridIsStillNoticed(t *testing.T) {
	e := loadEye(t)
	g, w := household(t, e), e.NewWatcher(nil)
	must(w.Look(seated(t, ben)))
	swapped := seated(t, cy)
	w.grid = brightness(swapped, gridColumns, gridRows)
	if got := who(g, must(w.Look(swapped))); w.age == 0 || !slices.Equal(got, []string{""}) {
		t.Errorf("saw %q, %d frames after detecting", got, w.age)
	}
}

func TestSlowFadeToAnotherFaceIsNoticed(t *testing.T) {
	e := loadEye(t)
	g, w := household(t, e), e.NewWatcher(nil)
	from, to := seated(t, ben), seated(t, cy)
	const steps = 18 // well within maxReuse
	var got []string
	for step := range steps + 1 {
		frame := copyOf(from)
		for i := range frame.Pix {
			frame.Pix[i] = uint8((int(from.Pix[i])*(steps-step) + int(to.Pix[i])*step) / steps)
		}
		got = who(g, must(w.Look(frame)))
	}
	if !slices.Equal(got, []string{""}) {
		t.Errorf("saw %q", got)
	}
}

func TestMaskHidesFacesAndMovement(t *testing.T) {
	e := loadEye(t)
	g, w := household(t, e), e.NewWatcher([]Mask{{0.5, 0, 1, 1}})
	for i, television := range []string{ben, cy} {
		frame := SideBySide(photo(t, ada), seated(t, television)).(*image.RGBA)
		before := slices.Clone(frame.Pix)
		if got := who(g, must(w.Look(frame))); !slices.Equal(got, []string{"ada"}) || w.age != i {
			t.Errorf("saw %q, %d frames after detecting", got, w.age)
		}
		if !slices.Equal(before, frame.Pix) {
			t.Error("the caller's frame was painted on")
		}
	}
}

func TestYieldingPutsOffOnlyTheRoutineLook(t *testing.T) {
	e := loadEye(t)
	t.Cleanup(func() { e.yieldUntil.Store(nil) })
	g, w, still := household(t, e), e.NewWatcher(nil), seated(t, ben)
	must(w.Look(still))
	for _, step := range []struct{ age, want int }{{maxReuse, maxReuse + 1}, {2 * maxReuse, 0}} {
		w.age = step.age
		e.Yield()
		if must(w.Look(still)); w.age != step.want {
			t.Errorf("a detection %d frames old is now %d frames old", step.age, w.age)
		}
	}
	newcomer := seated(t, cy)
	e.Yield()
	if got := who(g, must(w.Look(newcomer))); !slices.Equal(got, []string{""}) {
		t.Errorf("saw %q", got)
	}
}
