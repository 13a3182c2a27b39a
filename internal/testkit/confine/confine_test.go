package confine

import (
	"runtime"
	"strings"
	"testing"
)

func TestTheCapsEndAGreedyTest(t *testing.T) {
	if racing || runtime.GOOS != "linux" {
		t.Skip("the caps are not both enforced here")
	}
	c := Cap{MiB: 256, Seconds: 1}
	for name, greedy := range map[string]struct {
		test func()
		end  string
	}{
		"modest": {func() { runtime.KeepAlive(make([]byte, 32<<20)) }, ""},
		"space":  {func() { runtime.KeepAlive(make([]byte, 300<<20)) }, "memory"},
		"time": {func() {
			for {
				runtime.KeepAlive(strings.Repeat("a", 64))
			}
		}, "killed"},
	} {
		t.Run(name, func(t *testing.T) {
			if !Inside(t) {
				Expect(t, c.try(t), greedy.end)
				return
			}
			Expect(t, c.impose(), "")
			greedy.test()
		})
	}
}
