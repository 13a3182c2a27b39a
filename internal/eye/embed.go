package eye

import (
	"image"

	"golang.org/x/image/math/f64"

	"github.com/sotto/sotto/internal/model/onnx"
	"github.com/sotto/sotto/presence"
)

const cropSide = 112

// template is where SFace expects the five landmarks.
var template = [5]point{{38.2946, 51.6963}, {73.5318, 51.5014}, {56.0252, 71.7366}, {41.5493, 92.3655}, {70.7299, 92.2041}}

// crop cuts a face out, upright and at the size that SFace expects.
func (p *picture) crop(d detection) *image.RGBA {
	m := alignment(d.landmarks)
	// Landmarks count from a pixel's centre, and drawing from its corner.
	m[2] += (1 - m[0] - m[1]) / 2
	m[5] += (1 - m[3] - m[4]) / 2
	return p.render(m, cropSide)
}

// alignment is the rotation, scale and shift that bring landmarks closest to the template.
func alignment(landmarks [5]point) f64.Aff3 {
	from, to := mean(landmarks), mean(template)
	var a, b, spread float64
	for i, p := range landmarks {
		x, y, u, v := p.x-from.x, p.y-from.y, template[i].x-to.x, template[i].y-to.y
		a, b, spread = a+x*u+y*v, b+x*v-y*u, spread+x*x+y*y
	}
	a, b = a/spread, b/spread
	return f64.Aff3{a, -b, to.x - a*from.x + b*from.y, b, a, to.y - b*from.x - a*from.y}
}

func mean(points [5]point) (m point) {
	for _, p := range points {
		m = point{m.x + p.x/5, m.y + p.y/5}
	}
	return m
}

func (e *Eye) embed(crop *image.RGBA) (presence.Embedding, error) {
	input := planes(make([]float32, 3*cropSide*cropSide), crop, rgb)
	outputs, err := e.embedder.Run(onnx.Floats(input, 1, 3, cropSide, cropSide))
	if err != nil {
		return nil, err
	}
	return presence.Unit(outputs[0].Floats()), nil
}
