package commands

import (
	"os"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/house"
)

// Some of these are beyond any grammar, so the test holds a share and not each one.
func TestLooselyWordedLightCommands(t *testing.T) {
	t.Run("tuned on", func(t *testing.T) { checkLoose(t, "testdata/lights.txt", 94) })
	t.Run("not tuned on", func(t *testing.T) { checkLoose(t, "testdata/lights_untuned.txt", 78) })
}

func checkLoose(t *testing.T, file string, leastPercent int) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	p, right, all := New(house.Practice(), Options{}), 0, 0
	for line := range strings.Lines(string(data)) {
		direction, texts, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if strings.HasPrefix(line, "#") {
			continue
		}
		for text := range strings.SplitSeq(texts, "|") {
			u := p.Understand(text, Context{Room: "office"})
			if all++; allGo(u, direction) || isFairQuestion(u, text, direction, false) {
				right++
			} else {
				t.Logf("%s: %q gave %q", direction, text, show(u))
			}
		}
	}
	if t.Logf("right: %d of %d", right, all); right*100 < all*leastPercent {
		t.Errorf("that is under %d%%", leastPercent)
	}
}
