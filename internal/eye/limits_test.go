package eye

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/sotto/sotto/internal/testkit/confine"
)

// blackPNG has one bit for each pixel, and data for so many rows.
func blackPNG(width, height, rows uint32) []byte {
	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed)
	_, _ = packer.Write(make([]byte, rows*(1+(width+7)/8)))
	_ = packer.Close()
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height), 1, 0, 0, 0, 0)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", header), pngChunk("IDAT", pixels.Bytes()), pngChunk("IEND", nil))
}

func TestLimits(t *testing.T) {
	jpeg := func(width, height uint16) []byte {
		file := encoded(blocks("123", "456"), 1)[0]
		size := file[bytes.Index(file, []byte("\xff\xc0\x00"))+5:]
		binary.BigEndian.PutUint32(size, uint32(height)<<16|uint32(width))
		return file
	}
	for name, c := range map[string]struct {
		file    func() []byte
		refusal string
	}{
		"PNG at":                {func() []byte { return blackPNG(10_000, 5000, 5000) }, ""},
		"PNG over":              {func() []byte { return blackPNG(10_000, 5001, 5001) }, "50 megapixels"},
		"PNG far over":          {func() []byte { return blackPNG(1<<20, 1<<20, 1) }, "50 megapixels"},
		"PNG with surplus data": {func() []byte { return blackPNG(10_000, 1, 10_000) }, "damaged"},
		"JPEG at, without data": {func() []byte { return jpeg(10_000, 5000) }, "damaged"},
		"JPEG over":             {func() []byte { return jpeg(10_000, 5001) }, "50 megapixels"},
		"JPEG far over":         {func() []byte { return jpeg(65535, 65535) }, "50 megapixels"},
		"EXIF that promises 4GB": {func() []byte {
			file := blackPNG(8, 8, 8)
			exif := pngChunk("eXIf", []byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x7f\xff\xff\xff\x00\x00\x00\x08\x00\x00\x00\x08"))
			return slices.Concat(file[:33], exif, file[33:])
		}, ""},
	} {
		confine.Cap{MiB: 384, Seconds: 10}.Run(t, name, func(t *testing.T) {
			_, err := decodePhoto(bytes.NewReader(c.file()))
			confine.Expect(t, err, c.refusal)
		})
	}
}
