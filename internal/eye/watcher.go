package eye

import (
	"image"
	"slices"
	"time"

	"golang.org/x/image/draw"

	"github.com/sotto/sotto/presence"
)

const (
	// A frame is unchanged while no cell of a grid over it has moved by more than
	// this much brightness, of 255, since the last detection.
	gridColumns, gridRows = 64, 48
	stillCell             = 4
	// An embedding is reused while its face's pixels stay this alike.
	sameLook = 0.99
	lookSide = 28
	// No detection or embedding serves for more frames than this, or twice as many while the eye yields.
	maxReuse  = 50
	yieldTime = time.Second
)

// A Mask hides part of a camera's picture: left, top, right and bottom, as fractions of it.
type Mask = [4]float64

// A Watcher follows one camera, and repeats only the work that a new frame
// calls for. It is not safe for concurrent use.
type Watcher struct {
	eye   *Eye
	masks []Mask

	bounds image.Rectangle // these four describe the last frame that the detector saw
	grid   []float32
	found  []detection
	age    int

	known []knownFace
}

type knownFace struct {
	look      presence.Embedding // of the pixels that were embedded, so that slow change adds up
	embedding presence.Embedding
	age       int
}

// NewWatcher returns a watcher that sees nothing under the masks.
func (e *Eye) NewWatcher(masks []Mask) *Watcher { return &Watcher{eye: e, masks: masks} }

// Yield puts off, for a second, the routine second look at what has not changed, so that a turn
// has the processor. Whatever does change is still looked at in its first frame.
func (e *Eye) Yield() { e.yieldUntil.Store(new(time.Now().Add(yieldTime))) }

func (e *Eye) reuse() int {
	if until := e.yieldUntil.Load(); until != nil && time.Now().Before(*until) {
		return 2 * maxReuse
	}
	return maxReuse
}

// Look returns the faces in the camera's next frame, largest first.
func (w *Watcher) Look(frame image.Image) ([]Face, error) {
	p := newPicture(w.Masked(frame))
	if err := w.locate(p); err != nil {
		return nil, err
	}
	faces, known := make([]Face, len(w.found)), make([]knownFace, len(w.found))
	for i, d := range w.found {
		var err error
		if known[i], err = w.recognise(p.crop(d)); err != nil {
			return nil, err
		}
		faces[i] = Face{d.box.rectangle().Intersect(p.bounds()), known[i].embedding}
	}
	w.known = known
	return faces, nil
}

// Masked returns the frame with its masks painted black. The frame itself is left alone.
func (w *Watcher) Masked(frame image.Image) image.Image {
	if len(w.masks) == 0 {
		return frame
	}
	masked := copyOf(frame)
	width, height := float64(masked.Rect.Dx()), float64(masked.Rect.Dy())
	for _, m := range w.masks {
		area := box{point{m[0] * width, m[1] * height}, point{m[2] * width, m[3] * height}}.rectangle()
		draw.Draw(masked, area.Add(masked.Rect.Min), image.Black, image.Point{}, draw.Src)
	}
	return masked
}

func (w *Watcher) locate(p *picture) error {
	grid := brightness(p.levels[0], gridColumns, gridRows)
	still := func(a, b float32) bool { return max(a-b, b-a) <= stillCell }
	if w.age++; w.age < w.eye.reuse() && w.bounds == p.bounds() && slices.EqualFunc(grid, w.grid, still) {
		return nil
	}
	found, err := w.eye.find(p)
	if err == nil {
		w.bounds, w.grid, w.found, w.age = p.bounds(), grid, found, 0
	}
	return err
}

// recognise goes by a face's pixels in this very frame, never by its place,
// so nobody inherits the identity of whoever was there before.
func (w *Watcher) recognise(crop *image.RGBA) (knownFace, error) {
	look := lookOf(crop)
	for _, k := range w.known {
		if k.age++; k.age < w.eye.reuse() && k.look.Similarity(look) >= sameLook {
			return k, nil
		}
	}
	embedding, err := w.eye.embed(crop)
	return knownFace{look: look, embedding: embedding}, err
}

// lookOf reduces a face to its edges, which the room's light changes little. It
// leaves out the rim, where a shared background could make two faces seem alike.
func lookOf(crop *image.RGBA) presence.Embedding {
	const rim = 14
	cells := brightness(crop.SubImage(crop.Rect.Inset(rim)).(*image.RGBA), lookSide, lookSide)
	edges := make([]float32, 0, 2*len(cells))
	for i := range len(cells) - 2*lookSide {
		if i%lookSide < lookSide-2 {
			edges = append(edges, cells[i+2]-cells[i], cells[i+2*lookSide]-cells[i])
		}
	}
	return presence.Unit(edges)
}
