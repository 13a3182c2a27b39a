// Package eye turns camera frames and photos into faces, and says whose they are.
// YuNet finds faces and SFace embeds them; nothing else in a picture is read.
package eye

import (
	"cmp"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
	"github.com/sotto/sotto/presence"
)

// An Eye holds the two face models. It is safe for concurrent use.
type Eye struct {
	detector, embedder *onnx.Session
	yieldUntil         atomic.Pointer[time.Time]
}

// A Face is one face in a picture.
type Face struct {
	Box       image.Rectangle
	Embedding presence.Embedding
}

// Load reads the face models.
func Load(lib *model.Library) (*Eye, error) {
	detector, err := onnx.Load(lib, model.FaceDetection, onnx.Options{Inputs: []string{"input"}, Outputs: detectorOutputs()})
	if err != nil {
		return nil, err
	}
	embedder, err := onnx.Load(lib, model.FaceRecognition, onnx.Options{Inputs: []string{"data"}, Outputs: []string{"fc1"}})
	if err != nil {
		detector.Close()
		return nil, err
	}
	return &Eye{detector: detector, embedder: embedder}, nil
}

// Close frees the models.
func (e *Eye) Close() {
	e.detector.Close()
	e.embedder.Close()
}

// Faces returns the faces in a picture, largest first.
func (e *Eye) Faces(img image.Image) ([]Face, error) {
	return e.NewWatcher(nil).Look(img)
}

// find returns where the faces are, largest first.
func (e *Eye) find(p *picture) ([]detection, error) {
	var candidates, found []detection
	for _, v := range views(p.bounds()) {
		inView, err := e.detect(p, v)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, inView...)
	}
	for _, rough := range distinct(candidates) {
		fine, err := e.refine(p, rough)
		if err != nil {
			return nil, err
		}
		if max(rough.confidence, fine.confidence) >= isAFace {
			found = append(found, fine)
		}
	}
	found = distinct(found)
	slices.SortStableFunc(found, func(a, b detection) int { return cmp.Compare(b.box.area(), a.box.area()) })
	return found, nil
}

// refine looks again with the face at one standard size, so that its landmarks,
// and with them its score, depend little on how far away it is.
func (e *Eye) refine(p *picture, rough detection) (detection, error) {
	again, err := e.detect(p, closeUp(rough.box))
	for _, d := range distinct(again) {
		if d.box.sameFace(rough.box) {
			return d, nil
		}
	}
	return rough, err
}
