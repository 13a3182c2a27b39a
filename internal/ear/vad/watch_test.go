package vad

import (
	"math"
	"testing"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

func TestTheGlanceRestsWithTheWatch(t *testing.T) {
	d, err := Load(testkit.Models(t, model.SpeechDetection))
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	const thud = 40
	w, glanced := d.NewWatch(), false
	for n := range 2 * thud {
		hum, level := make([]float32, Frame), 0.001
		if n == thud {
			level = 0.1
		}
		for i := range hum {
			hum[i] = float32(level * math.Sin(2*math.Pi*4*float64(i)/Frame))
		}
		if _, err := w.Next(hum); err != nil {
			t.Fatal(err)
		}
		glanced = glanced || w.glancer.stream != nil
	}
	if !glanced || !w.Resting() || w.glancer.stream != nil {
		t.Errorf("a thud got a glance: %v; afterwards resting %v, glancing %v", glanced, w.Resting(), w.glancer.stream != nil)
	}
}
