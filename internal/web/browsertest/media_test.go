package browsertest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"

	"golang.org/x/image/draw"

	"github.com/sotto/sotto/internal/audio"
)

func silence(seconds float64) []float32 { return make([]float32, int(seconds*audio.Rate)) }

// willHear sets what the microphone plays, once, from the moment it is next opened: Chromium reads the file then.
func (s *screen) willHear(sounds ...[]float32) {
	s.t.Helper()
	file, err := os.Create(s.microphone)
	check(s.t, err)
	check(s.t, audio.WriteWAV(file, slices.Concat(sounds...), audio.Rate))
	check(s.t, file.Close())
}

// sees puts a photo before the camera, or with nil an empty room. It takes effect at once:
// Chromium reads a Y4M file anew for every frame, so the file's one frame is overwritten in place.
func (s *screen) sees(photo image.Image) {
	s.t.Helper()
	const width, height = 640, 480
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 150}), image.Point{}, draw.Src)
	if photo != nil {
		half := photo.Bounds().Dx() * height / photo.Bounds().Dy() / 2
		draw.BiLinear.Scale(picture, image.Rect(width/2-half, 0, width/2+half, height), photo, photo.Bounds(), draw.Src, nil)
	}
	var luma, blue, red []byte
	for y := range height {
		for x := range width {
			pixel := picture.RGBAAt(x, y)
			l, b, r := color.RGBToYCbCr(pixel.R, pixel.G, pixel.B)
			if luma = append(luma, narrow(l, 235)); x%2 == 0 && y%2 == 0 {
				blue, red = append(blue, narrow(b, 240)), append(red, narrow(r, 240))
			}
		}
	}
	file, err := os.OpenFile(s.camera, os.O_WRONLY|os.O_CREATE, 0o600)
	check(s.t, err)
	_, err = fmt.Fprintf(file, "YUV4MPEG2 W%d H%d F10:1 Ip A1:1 C420jpeg\nFRAME\n%s%s%s", width, height, luma, blue, red)
	check(s.t, err)
	check(s.t, file.Close())
}

// narrow maps a photo's values, 0 to 255, onto video's, 16 to top.
func narrow(value byte, top int) byte { return byte(16 + int(value)*(top-16)/255) }
