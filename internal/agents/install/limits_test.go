package install

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/testkit/confine"
)

func TestLimits(t *testing.T) {
	for depth, refusal := range map[int]string{64: "", 65: "64 levels", 1 << 20: "64 levels"} {
		confine.Cap{MiB: 384, Seconds: 5}.Run(t, fmt.Sprint(depth, " levels"), func(t *testing.T) {
			_, err := parse([]byte(`/* [" */ {"\"[": // [`+"\n"+strings.Repeat("[", depth-1)+strings.Repeat("]", depth-1)+"}"), true)
			confine.Expect(t, err, refusal)
		})
	}
}
