package eye

import (
	"image"
	"math"
)

const (
	canvas = 640 // the detector's fixed input size
	// The detector learnt faces of about 10 to 300 pixels, so a picture is also shown to it at other scales.
	nearSide    = 192 // a face that fills the picture shrinks to this
	farScale    = 2   // small faces grow this much, in tiles, if the whole had to shrink more than that
	tileOverlap = 96
	closeWidth  = 180 // of a face in its close-up
)

// A view places a picture on the detector's canvas: scaled, then shifted.
type view struct {
	scale float64
	shift point
	tile  bool // part of the picture lies off the canvas
}

func views(bounds image.Rectangle) []view {
	if bounds.Empty() {
		return nil
	}
	width, height := float64(bounds.Dx()), float64(bounds.Dy())
	whole := min(1, canvas/max(width, height))
	all := tiles(bounds, whole)
	if near := nearSide / min(width, height); near < 0.75*whole {
		all = append(all, tiles(bounds, near)...)
	}
	if whole*farScale < 1 {
		all = append(all, tiles(bounds, whole*farScale)...)
	}
	return all
}

func closeUp(b box) view {
	scale := closeWidth / (b.max.x - b.min.x)
	return view{scale: scale, shift: point{(canvas - scale*(b.min.x+b.max.x)) / 2, (canvas - scale*(b.min.y+b.max.y)) / 2}}
}

// tiles covers the scaled picture with as few canvases as will do.
func tiles(bounds image.Rectangle, scale float64) []view {
	var all []view
	across, down := shifts(bounds.Min.X, bounds.Dx(), scale), shifts(bounds.Min.Y, bounds.Dy(), scale)
	for _, y := range down {
		for _, x := range across {
			all = append(all, view{scale, point{x, y}, len(across)*len(down) > 1})
		}
	}
	return all
}

// shifts lays canvases along one axis. A picture with room to spare is centred,
// which gives a tightly cropped face a border.
func shifts(start, length int, scale float64) []float64 {
	origin, excess := -float64(start)*scale, math.Round(float64(length)*scale)-canvas
	if excess <= 0 {
		return []float64{origin + math.Floor(-excess/2)}
	}
	steps := math.Ceil(excess / (canvas - tileOverlap))
	var all []float64
	for i := 0.0; i <= steps; i++ {
		all = append(all, origin-math.Round(excess*i/steps))
	}
	return all
}

// inPicture takes a point of the canvas back to the picture.
func (v view) inPicture(x, y float64) point {
	return point{(x - v.shift.x) / v.scale, (y - v.shift.y) / v.scale}
}

// cuts says whether a tile's edge runs through a face, which another view then has whole.
func (v view) cuts(b box, bounds image.Rectangle) bool {
	const margin = 4
	inner := box{v.inPicture(margin, margin), v.inPicture(canvas-margin, canvas-margin)}.rectangle()
	seen := b.rectangle().Intersect(bounds.Inset(int(math.Ceil((margin + 1) / v.scale))))
	return v.tile && !seen.In(inner)
}
