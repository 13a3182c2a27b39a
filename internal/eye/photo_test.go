package eye

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func pngChunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body,
		binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body)))
}

// encoded returns the image as a JPEG and a PNG file, each with an EXIF orientation.
func encoded(img image.Image, orientation byte) [2][]byte {
	var j, p bytes.Buffer
	_ = jpeg.Encode(&j, img, &jpeg.Options{Quality: 95})
	_ = png.Encode(&p, img)
	exif := []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0}
	const afterHeader = 33
	return [2][]byte{
		slices.Concat(j.Bytes()[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 8)}, []byte("Exif\x00\x00"), exif, j.Bytes()[2:]),
		slices.Concat(p.Bytes()[:afterHeader], pngChunk("eXIf", exif), p.Bytes()[afterHeader:]),
	}
}

// blocks draws rows of digits as grey squares.
func blocks(rows ...string) image.Image {
	img := image.NewGray(image.Rect(0, 0, 8*len(rows[0]), 8*len(rows)))
	for i := range img.Pix {
		img.Pix[i] = 40 * (rows[i/img.Stride/8][i%img.Stride/8] - '0')
	}
	return img
}

func TestEveryOrientationComesOutUpright(t *testing.T) {
	want := copyOf(blocks("123", "456"))
	for orientation, stored := range map[byte][]string{
		1: {"123", "456"}, 2: {"321", "654"}, 3: {"654", "321"}, 4: {"456", "123"},
		5: {"14", "25", "36"}, 6: {"36", "25", "14"}, 7: {"63", "52", "41"}, 8: {"41", "52", "63"},
		99: {"123", "456"},
	} {
		for format, file := range encoded(blocks(stored...), orientation) {
			got := copyOf(must(decodePhoto(bytes.NewReader(file))))
			if got.Rect != want.Rect || !slices.EqualFunc(got.Pix, want.Pix, func(a, b byte) bool { return max(a, b)-min(a, b) < 4 }) {
				t.Errorf("orientation %d is wrong in format %d", orientation, format)
			}
		}
	}
}

func TestFormatAndRotationKeepTheFace(t *testing.T) {
	e, original := loadEye(t), photo(t, ada)
	want := must(e.Faces(original))[0].Embedding
	for format, file := range encoded(upright(original, 8), 6) {
		faces := must(e.Faces(must(decodePhoto(bytes.NewReader(file)))))
		if len(faces) != 1 || faces[0].Embedding.Similarity(want) < 0.97 {
			t.Errorf("format %d gave another face", format)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	good := encoded(blocks("123", "456"), 1)
	for _, test := range []struct {
		content []byte
		cause   string
	}{
		{nil, "not a JPEG or PNG"},
		{[]byte("RIFF....WAVEfmt "), "not a JPEG or PNG"},
		{good[0][:len(good[0])-10], "truncated"},
		{good[1][:20], "truncated"},
	} {
		path := filepath.Join(t.TempDir(), "photo.jpg")
		if err := os.WriteFile(path, test.content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadPhoto(path); err == nil || !strings.Contains(err.Error(), test.cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("want %q, got %v", test.cause, err)
		}
	}
}

func TestAnyTruncationIsRefused(t *testing.T) {
	files := encoded(blocks("123", "456"), 6)
	rapid.Check(t, func(t *rapid.T) {
		file := rapid.SampledFrom(files[:]).Draw(t, "file")
		if _, err := decodePhoto(bytes.NewReader(file[:rapid.IntRange(0, len(file)-1).Draw(t, "length")])); err == nil {
			t.Fatal("read a truncated photo")
		}
	})
}

func TestSnapshotIsASmallJPEG(t *testing.T) {
	got := must(jpeg.DecodeConfig(bytes.NewReader(Snapshot(image.NewGray(image.Rect(0, 0, 2560, 100))))))
	if got.Width != 1280 || got.Height != 50 {
		t.Errorf("got %+v", got)
	}
}
