// Package ear turns sound into turns: it finds speech, decides when the speaker has
// finished, recognises the words and stamps the voice.
package ear

import (
	"errors"
	"fmt"

	"github.com/sotto/sotto/internal/ear/endturn"
	"github.com/sotto/sotto/internal/ear/recogniser"
	"github.com/sotto/sotto/internal/ear/vad"
	"github.com/sotto/sotto/internal/ear/voiceprint"
	"github.com/sotto/sotto/internal/model"
)

// ErrSilent refuses a recording in which nobody speaks.
var ErrSilent = errors.New("the recording is silent or holds no speech")

// An Ear holds the models. It is safe for concurrent use.
type Ear struct {
	detector   *vad.Detector
	recogniser *recogniser.Recogniser
	judge      *endturn.Judge       // nil when noJudge
	embedder   *voiceprint.Embedder // nil when noEmbedder

	noJudge, noEmbedder error
}

// Load reads the models. It needs speech detection and recognition; Missing names any other that failed.
func Load(lib *model.Library) (*Ear, error) {
	detector, err := vad.Load(lib)
	if err != nil {
		return nil, err
	}
	e := &Ear{detector: detector}
	if e.recogniser, err = recogniser.Load(lib); err != nil {
		detector.Close()
		return nil, err
	}
	if e.judge, err = endturn.Load(lib); err != nil {
		e.noJudge = fmt.Errorf("turns end after a longer pause: %w", err)
	}
	if e.embedder, err = voiceprint.Load(lib); err != nil {
		e.noEmbedder = fmt.Errorf("voices cannot be told apart: %w", err)
	}
	return e, nil
}

// Missing says, in one line each, what the ear cannot do and why.
func (e *Ear) Missing() (missing []error) {
	for _, err := range []error{e.noJudge, e.noEmbedder} {
		if err != nil {
			missing = append(missing, err)
		}
	}
	return missing
}

// CanStamp reports whether there is a voice model.
func (e *Ear) CanStamp() bool { return e.embedder != nil }

// Close frees the models.
func (e *Ear) Close() {
	e.detector.Close()
	e.recogniser.Close()
	if e.judge != nil {
		e.judge.Close()
	}
	if e.embedder != nil {
		e.embedder.Close()
	}
}
