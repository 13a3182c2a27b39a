package eye

import (
	"bufio"
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"
)

func FuzzPhoto(f *testing.F) {
	for _, file := range encoded(image.NewGray(image.Rect(0, 0, 3, 2)), 6) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		photo, err := decodePhoto(bytes.NewReader(file))
		if err != nil {
			return
		}
		if size := photo.Bounds().Size(); size.X*size.Y > maxPixels || photo.Bounds().Empty() {
			t.Fatalf("a photo of %v passes", size)
		}
		if _, err := jpeg.Decode(bytes.NewReader(Snapshot(photo))); err != nil {
			t.Errorf("its snapshot: %v", err)
		}
	})
}

func FuzzCameraFrame(f *testing.F) {
	for _, size := range []string{"1\nHEIGHT 2", "-1\nHEIGHT 2", "9999999999\nHEIGHT 9999999999"} {
		f.Add("P7\nWIDTH " + size + "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n12345678")
	}
	f.Fuzz(func(t *testing.T, stream string) {
		frame, err := readFrame(bufio.NewReader(strings.NewReader(stream)))
		if err == nil && (frame.Bounds().Empty() || !frame.Bounds().In(image.Rect(0, 0, frameSide, frameSide))) {
			t.Errorf("a frame of %v passes", frame.Bounds())
		}
	})
}
