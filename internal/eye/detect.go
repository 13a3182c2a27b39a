package eye

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/math/f64"

	"github.com/sotto/sotto/internal/model/onnx"
)

// Both are below YuNet's published 0.9, since missing a listener is the costly error.
const (
	worthALook = 0.4  // earns a close-up
	isAFace    = 0.75 // in any view, the close-up included
)

var strides = [...]int{8, 16, 32}

type point struct{ x, y float64 }

type box struct{ min, max point }

func (b box) area() float64 { return max(0, b.max.x-b.min.x) * max(0, b.max.y-b.min.y) }

func (b box) rectangle() image.Rectangle {
	round := func(v float64) int { return int(math.Round(v)) }
	return image.Rect(round(b.min.x), round(b.min.y), round(b.max.x), round(b.max.y))
}

// sameFace says whether most of the smaller box lies in the other.
func (b box) sameFace(other box) bool {
	both := box{
		point{max(b.min.x, other.min.x), max(b.min.y, other.min.y)},
		point{min(b.max.x, other.max.x), min(b.max.y, other.max.y)},
	}
	return both.area() > min(b.area(), other.area())/2
}

type detection struct {
	box        box
	landmarks  [5]point // eyes, nose and corners of the mouth, each pair from the picture's left
	confidence float64
}

func detectorOutputs() (names []string) {
	for _, stride := range strides {
		for _, kind := range []string{"cls", "obj", "bbox", "kps"} {
			names = append(names, fmt.Sprintf("%s_%d", kind, stride))
		}
	}
	return names
}

var canvases = sync.Pool{New: func() any { return new([3 * canvas * canvas]float32) }}

// detect runs the detector on one view. It finds most faces several times over.
func (e *Eye) detect(p *picture, v view) ([]detection, error) {
	buffer := canvases.Get().(*[3 * canvas * canvas]float32)
	defer canvases.Put(buffer)
	square := p.render(f64.Aff3{v.scale, 0, v.shift.x, 0, v.scale, v.shift.y}, canvas)
	outputs, err := e.detector.Run(onnx.Floats(planes(buffer[:], square, bgr), 1, 3, canvas, canvas))
	if err != nil {
		return nil, err
	}
	var found []detection
	for level, stride := range strides {
		out, side := outputs[4*level:], canvas/stride
		class, object, boxes, landmarks := out[0].Floats(), out[1].Floats(), out[2].Floats(), out[3].Floats()
		if n := side * side; len(class) != n || len(object) != n || len(boxes) != 4*n || len(landmarks) != 10*n {
			return nil, errors.New("the face detection model's outputs have the wrong size")
		}
		for cell := range class {
			squared := float64(min(max(class[cell], 0), 1) * min(max(object[cell], 0), 1))
			if !(squared >= worthALook*worthALook) {
				continue
			}
			at := func(x, y float64) point {
				return v.inPicture((float64(cell%side)+x)*float64(stride), (float64(cell/side)+y)*float64(stride))
			}
			d := decode(boxes[4*cell:], landmarks[10*cell:], at)
			if d.confidence = math.Sqrt(squared); !v.cuts(d.box, p.bounds()) {
				found = append(found, d)
			}
		}
	}
	return found, nil
}

// decode reads one cell's prediction, which is in cells from that cell's corner.
func decode(b, landmarks []float32, at func(x, y float64) point) detection {
	x, y := float64(b[0]), float64(b[1])
	halfWidth, halfHeight := math.Exp(float64(b[2]))/2, math.Exp(float64(b[3]))/2
	d := detection{box: box{at(x-halfWidth, y-halfHeight), at(x+halfWidth, y+halfHeight)}}
	for i := range d.landmarks {
		d.landmarks[i] = at(float64(landmarks[2*i]), float64(landmarks[2*i+1]))
	}
	return d
}

// distinct keeps the most confident detection of each face.
func distinct(all []detection) []detection {
	slices.SortStableFunc(all, func(a, b detection) int { return cmp.Compare(b.confidence, a.confidence) })
	var kept []detection
	for _, d := range all {
		if !slices.ContainsFunc(kept, func(k detection) bool { return k.box.sameFace(d.box) }) {
			kept = append(kept, d)
		}
	}
	return kept
}
