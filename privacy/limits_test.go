package privacy_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/testkit/confine"
	"github.com/sotto/sotto/privacy"
)

func TestLimits(t *testing.T) {
	for name, size := range map[string]int{"at": privacy.MaxReplyBytes, "over": privacy.MaxReplyBytes + 1, "far over": 64 << 20} {
		confine.Cap{MiB: 384, Seconds: 10}.Run(t, name, func(t *testing.T) {
			const secret = " Your PIN is 4821."
			text, want := strings.Repeat("ok. ", size/4)[:size-len(secret)]+secret, privacy.ErrTooLong
			if size <= privacy.MaxReplyBytes {
				want = nil
			}
			d, err := guard.Check(text, others)
			if !errors.Is(err, want) || (d.Say == "") != (err != nil) || strings.Contains(d.Say, "4821") {
				t.Errorf("Check says %d bytes, %v", len(d.Say), err)
			}
			s := guard.Stream()
			if _, err := s.Write(text, others); !errors.Is(err, want) {
				t.Errorf("Write: %v", err)
			}
			if _, err := s.Close(others); !errors.Is(err, want) {
				t.Errorf("Close: %v", err)
			}
		})
	}
}
