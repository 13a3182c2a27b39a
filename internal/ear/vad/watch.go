package vad

import "slices"

const (
	calmBefore  = 16    // frames of steady sound before the model rests
	forgetAfter = 8     // frames of it; what the model remembers of earlier speech makes it miss a quiet voice
	catchUp     = 4     // frames that it is shown on waking
	stir        = 2     // power over the floor that wakes it: 3 dB
	floorRise   = 1.002 // per frame, so the floor follows a room that gets louder
	unlikely    = 0.1
	inaudible   = 1e-11 // under the power of one bit of 16
)

// A Watch is a Stream that lets the model rest while a room holds only its steady background.
type Watch struct {
	detector *Detector
	stream   *Stream
	floors   [2]float64 // of all sound, and of its high part, in which a hum cannot hide speech
	calm     int
	skipped  []float32
	glancer  glancer
}

// NewWatch starts with the model awake.
func (d *Detector) NewWatch() *Watch {
	return &Watch{detector: d, stream: d.NewStream(), floors: [2]float64{1, 1}, glancer: glancer{silence: d.silence}}
}

// Next returns the probability that the next Frame samples are speech.
func (w *Watch) Next(frame []float32) (float32, error) {
	power := powers(frame)
	speech, err := w.steady(frame, power)
	if err != nil {
		return 0, err
	}
	return w.glancer.next(frame, power, speech, w.Resting())
}

func (w *Watch) steady(frame []float32, powers [2]float64) (float32, error) {
	w.calm++
	for i, power := range powers {
		if power > stir*w.floors[i] {
			w.calm = 0
		}
		// Following a fall slowly keeps one low frame from passing for the floor.
		w.floors[i] = max(inaudible, min(w.floors[i]*floorRise, (w.floors[i]+power)/2))
	}
	if w.calm == forgetAfter {
		w.stream = w.detector.NewStream()
	}
	if w.Resting() {
		w.skipped = append(slices.Delete(w.skipped, 0, max(0, len(w.skipped)-(catchUp-1)*Frame)), frame...)
		return 0, nil
	}
	for missed := range slices.Chunk(w.skipped, Frame) {
		if _, err := w.stream.Next(missed); err != nil {
			return 0, err
		}
	}
	w.skipped = w.skipped[:0]
	speech, err := w.stream.Next(frame)
	if speech > unlikely {
		w.calm = 0
	}
	return speech, err
}

// Resting reports whether the last frame was judged without the model.
func (w *Watch) Resting() bool { return w.calm > calmBefore }

func powers(frame []float32) [2]float64 {
	var all, high float32
	for i, v := range frame[1:] {
		all += v * v
		high += (v - frame[i]) * (v - frame[i])
	}
	return [2]float64{float64(all) / Frame, float64(high) / Frame}
}
