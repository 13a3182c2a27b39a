package eye

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	_ "image/png" // registers the format
	"io"
	"os"

	"github.com/bep/imagemeta"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

const (
	maxPixels    = 50_000_000
	snapshotSide = 1280
)

// ErrNotPhoto means that a file is of some other kind.
var ErrNotPhoto = errors.New("not a JPEG or PNG photo")

var formats = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG}

// ReadPhoto reads a JPEG or PNG file, turned upright as its EXIF data says.
func ReadPhoto(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: a folder is %w", path, ErrNotPhoto)
	}
	photo, err := decodePhoto(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return photo, nil
}

func decodePhoto(file io.ReaderAt) (image.Image, error) {
	fromStart := func() *io.SectionReader { return io.NewSectionReader(file, 0, 1<<40) }
	damaged := func(err error) error { return fmt.Errorf("the photo is truncated or damaged (%w)", err) }
	header, name, err := image.DecodeConfig(fromStart())
	format, supported := formats[name]
	switch {
	case !supported:
		return nil, ErrNotPhoto
	case err != nil:
		return nil, damaged(err)
	case int64(header.Width)*int64(header.Height) > maxPixels:
		return nil, fmt.Errorf("the photo is %d by %d, over the limit of 50 megapixels", header.Width, header.Height)
	}
	photo, _, err := image.Decode(fromStart())
	if err != nil {
		return nil, damaged(err)
	}
	return upright(photo, orientation(fromStart(), format)), nil
}

// orientation is the EXIF value, or 0. Unreadable metadata is no reason to refuse a good picture.
func orientation(file io.ReadSeeker, format imagemeta.ImageFormat) (value uint16) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return value
}

func upright(photo image.Image, orientation uint16) image.Image {
	size := photo.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	m, turned := map[uint16]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if !turned {
		return photo
	}
	if m[0] == 0 {
		size.X, size.Y = size.Y, size.X
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(out, m, photo, photo.Bounds(), draw.Src, nil)
	return out
}

// SideBySide makes one frame of several photos. None gives an empty room.
func SideBySide(photos ...image.Image) image.Image {
	if len(photos) == 0 {
		return image.NewGray(image.Rect(0, 0, 640, 480))
	}
	// A small photo keeps its size; large ones shrink, so that none dwarfs its neighbour.
	shown := make([]image.Image, len(photos))
	var size image.Point
	for i, photo := range photos {
		shown[i] = shrink(photo, canvas)
		size = image.Pt(size.X+shown[i].Bounds().Dx(), max(size.Y, shown[i].Bounds().Dy()))
	}
	frame, left := image.NewRGBA(image.Rectangle{Max: size}), 0
	for _, photo := range shown {
		draw.Copy(frame, image.Pt(left, (size.Y-photo.Bounds().Dy())/2), photo, photo.Bounds(), draw.Src, nil)
		left += photo.Bounds().Dx()
	}
	return frame
}

// Snapshot returns a frame as a JPEG of modest size.
func Snapshot(frame image.Image) []byte {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, shrink(frame, snapshotSide), &jpeg.Options{Quality: 80}) // fails only on sizes that shrink rules out
	return out.Bytes()
}

func shrink(img image.Image, side int) image.Image {
	size := img.Bounds().Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return img
	}
	small := image.NewRGBA(image.Rect(0, 0, max(1, size.X*side/longest), max(1, size.Y*side/longest)))
	draw.BiLinear.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small
}
