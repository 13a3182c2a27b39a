package commands

import (
	"os"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/house"
)

// Some of these are beyond any grammar, so the test holds a share and not each one.
func TestLooselyWordedLightCommands(t *testing.T) {
	data, err := os.ReadFile("testdata/lights.txt")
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
	if t.Logf("right: %d of %d", right, all); right*100 < all*94 {
		t.Error("that is under 94%")
	}
}
