package wall

import (
	"bytes"
	"image"
	"image/jpeg"
	"testing"
)

func FuzzCapture(f *testing.F) {
	picture := bytes.NewBufferString("\x02\x00\x07\x00\x00\x00")
	if err := jpeg.Encode(picture, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		f.Fatal(err)
	}
	f.Add(picture.Bytes())
	f.Add([]byte("\x01\x01\x07\x00\x00\x00ab"))
	f.Fuzz(func(t *testing.T, message []byte) {
		c, err := parseCapture(message)
		switch {
		case err != nil:
		case c.kind == kindSound:
			if len(c.data) == 0 || len(c.data)%2 != 0 || len(c.data) > maxSoundBytes {
				t.Errorf("%d bytes pass as sound", len(c.data))
			}
		default:
			if frame, err := decode(c.data); err == nil && (frame.Bounds().Empty() || !frame.Bounds().In(image.Rect(0, 0, maxPictureSide, maxPictureSide))) {
				t.Errorf("a picture of %v passes", frame.Bounds())
			}
		}
	})
}
