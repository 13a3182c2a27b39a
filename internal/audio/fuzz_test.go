package audio

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"
)

func FuzzDecode(f *testing.F) {
	f.Add(asWAV(f, chord(8000)[:200], 8000))
	f.Add(silentFLAC(f, minRate, time.Second, true))
	f.Add(append([]byte("ID3\x04\x00\x00\x00\x00\x00\x00\xff\xfb\x90\x00"), make([]byte, 413)...))
	f.Fuzz(func(t *testing.T, file []byte) {
		samples, err := Decode(file)
		named := slices.ContainsFunc([]error{ErrEmpty, ErrNotAudio, ErrTruncated, ErrDamaged, ErrTooLarge}, func(e error) bool { return errors.Is(err, e) })
		if named == (len(samples) > 0) {
			t.Errorf("%d samples, and %v", len(samples), err)
		}
		if i := slices.IndexFunc(samples, func(v float32) bool { return !(math.Abs(float64(v)) <= 4) }); i >= 0 {
			t.Errorf("a sample is %v", samples[i])
		}
	})
}
