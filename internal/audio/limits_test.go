package audio

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/sotto/sotto/internal/testkit/confine"
)

// silentFLAC takes a dozen bytes for each second. A stream that is written to a pipe does not say how long it is.
func silentFLAC(t testing.TB, rate int, length time.Duration, saysLength bool) []byte {
	info := &meta.StreamInfo{BlockSizeMin: uint16(rate), BlockSizeMax: uint16(rate), SampleRate: uint32(rate), NChannels: 1, BitsPerSample: 16}
	if saysLength {
		info.NSamples = uint64(rate) * uint64(length/time.Second)
	}
	var file bytes.Buffer
	encoder, err := flac.NewEncoder(&file, info)
	if err != nil {
		t.Fatal(err)
	}
	encoder.EnablePredictionAnalysis(false)
	second := &frame.Frame{
		Header:    frame.Header{HasFixedBlockSize: true, BlockSize: uint16(rate), SampleRate: uint32(rate), Channels: frame.ChannelsMono, BitsPerSample: 16},
		Subframes: []*frame.Subframe{{SubHeader: frame.SubHeader{Pred: frame.PredConstant}, Samples: make([]int32, rate), NSamples: rate}},
	}
	for range length / time.Second {
		if err := encoder.WriteFrame(second); err != nil {
			t.Fatal(err)
		}
	}
	return file.Bytes()
}

func TestLimits(t *testing.T) {
	longest := maxDuration / 20
	if confine.Long() {
		longest = maxDuration
	}
	wav := func(t *testing.T, size int) []byte { return asWAV(t, make([]float32, (size-shortestHeader)/2), Rate) }
	for name, c := range map[string]struct {
		file    func(*testing.T) []byte
		refusal string
		mib     uint64
	}{
		"size at":       {func(t *testing.T) []byte { return wav(t, MaxBytes) }, "", 512},
		"size over":     {func(t *testing.T) []byte { return append(wav(t, 1000), make([]byte, MaxBytes+1-1000)...) }, "25 MB", 256},
		"length at":     {func(t *testing.T) []byte { return silentFLAC(t, Rate, longest, true) }, "", 900},
		"length over":   {func(t *testing.T) []byte { return silentFLAC(t, minRate, maxDuration+time.Second, true) }, "120 minutes", 256},
		"length untold": {func(t *testing.T) []byte { return silentFLAC(t, minRate, 2*maxDuration, false) }, "120 minutes", 512},
		"a WAV that promises 4 GB": {func(t *testing.T) []byte {
			file := wav(t, 1000)
			binary.LittleEndian.PutUint32(file[40:], 1<<32-2)
			return file
		}, "", 256},
		"an MP3 that promises years": {func(*testing.T) []byte {
			first := slices.Concat([]byte("\xff\xfb\x90\x00"), make([]byte, 32), []byte("Xing\x00\x00\x00\x0f\xff\xff\xff\xff"))
			return append(first, make([]byte, 417-len(first))...)
		}, "truncated", 256},
	} {
		confine.Cap{MiB: c.mib, Seconds: 20}.Run(t, name, func(t *testing.T) {
			_, err := Decode(c.file(t))
			confine.Expect(t, err, c.refusal)
		})
	}
	confine.Cap{MiB: 256, Seconds: 5}.Run(t, "an endless file", func(t *testing.T) {
		_, err := ReadFile("/dev/zero")
		confine.Expect(t, err, "25 MB")
	})
}
