package eye

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// A picture is an image with its halvings, made on demand. Sampling the right
// one shrinks a picture of any size quickly and without aliasing.
type picture struct{ levels []*image.RGBA }

func newPicture(img image.Image) *picture {
	rgba, ok := img.(*image.RGBA)
	if !ok {
		rgba = copyOf(img)
	}
	return &picture{[]*image.RGBA{rgba}}
}

func copyOf(img image.Image) *image.RGBA {
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	return rgba
}

func (p *picture) bounds() image.Rectangle { return p.levels[0].Rect }

func (p *picture) level(n int) *image.RGBA {
	for len(p.levels) <= n {
		last := p.levels[len(p.levels)-1]
		half := image.NewRGBA(image.Rectangle{last.Rect.Min.Div(2), last.Rect.Max.Div(2)})
		draw.ApproxBiLinear.Transform(half, f64.Aff3{0.5, 0, 0, 0, 0.5, 0}, last, last.Rect, draw.Src, nil)
		p.levels = append(p.levels, half)
	}
	return p.levels[n]
}

// render draws the picture, moved by m, on a black square.
func (p *picture) render(m f64.Aff3, side int) *image.RGBA {
	n := 0
	for ; math.Hypot(m[0], m[1]) <= 0.5 && !p.level(n).Rect.Empty(); n++ {
		m = f64.Aff3{2 * m[0], 2 * m[1], m[2], 2 * m[3], 2 * m[4], m[5]}
	}
	source, square := p.level(n), image.NewRGBA(image.Rect(0, 0, side, side))
	if shift := image.Pt(int(m[2]), int(m[5])); m == (f64.Aff3{1, 0, float64(shift.X), 0, 1, float64(shift.Y)}) {
		draw.Copy(square, source.Rect.Min.Add(shift), source, source.Rect, draw.Src, nil)
	} else {
		draw.ApproxBiLinear.Transform(square, m, source, source.Rect, draw.Src, nil)
	}
	return square
}

// The channel orders that the models take.
var (
	rgb = [3]int{0, 1, 2}
	bgr = [3]int{2, 1, 0}
)

// planes fills out with one plane for each colour, from 0 to 255.
func planes(out []float32, square *image.RGBA, order [3]int) []float32 {
	n := len(square.Pix) / 4
	first, second, third := out[:n], out[n:2*n], out[2*n:3*n]
	for i := range n {
		pixel := square.Pix[4*i : 4*i+4]
		first[i], second[i], third[i] = float32(pixel[order[0]]), float32(pixel[order[1]]), float32(pixel[order[2]])
	}
	return out
}

// brightness returns the mean brightness of each cell of a grid laid over the image.
func brightness(img *image.RGBA, columns, rows int) []float32 {
	cells := make([]float32, 0, columns*rows)
	width, height := img.Rect.Dx(), img.Rect.Dy()
	for row := range rows {
		top, bottom := row*height/rows, (row+1)*height/rows
		for column := range columns {
			left, right := column*width/columns, (column+1)*width/columns
			sum := 0
			for y := top; y < bottom; y++ {
				for run := img.Pix[y*img.Stride+4*left : y*img.Stride+4*right]; len(run) >= 4; run = run[4:] {
					sum += int(run[0]) + int(run[1]) + int(run[2])
				}
			}
			cells = append(cells, float32(sum)/float32(max(1, 3*(right-left)*(bottom-top))))
		}
	}
	return cells
}
