package audio

import (
	"encoding/binary"
	"math"
)

// PCM16 returns samples as signed 16-bit little-endian numbers, clipping those out of range.
func PCM16(samples []float32) []byte {
	raw := make([]byte, 0, 2*len(samples))
	for _, sample := range samples {
		level := min(max(math.Round(float64(sample)*(1<<15)), math.MinInt16), math.MaxInt16)
		raw = binary.LittleEndian.AppendUint16(raw, uint16(int16(level))) //nolint:gosec // the bits are signed
	}
	return raw
}
