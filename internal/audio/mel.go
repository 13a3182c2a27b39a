package audio

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/dsp/fourier"
)

// Both kinds of feature look at 25 ms every 10 ms, in 80 bands.
const (
	// Bands is the number of mel bands in a frame of features.
	Bands = 80

	frameLength = 400
	frameHop    = 160
)

// A melBank turns a frame of sound into the energy in each of its bands.
type melBank struct {
	window [frameLength]float64
	bands  [Bands]triangle
	work   sync.Pool // of *melWork, which is costly to plan and unsafe to share
}

// A triangle weighs the run of spectrum bins that starts at first.
type triangle struct {
	first   int
	weights []float64
}

type melWork struct {
	fft      *fourier.FFT
	padded   []float64
	spectrum []complex128
}

// melLayout describes a bank by what differs between toolkits.
type melLayout struct {
	fftSize int
	window  func(i float64) float64
	edges   [Bands + 2]float64       // the triangles' corners, on the axis
	axis    func(hz float64) float64 // the scale on which the triangles' sides are straight
	peak    func(width float64) float64
}

func newMelBank(layout melLayout) *melBank {
	bank := &melBank{}
	for i := range bank.window {
		bank.window[i] = layout.window(float64(i))
	}
	bins := layout.fftSize/2 + 1
	for b := range bank.bands {
		band, left, centre, right := &bank.bands[b], layout.edges[b], layout.edges[b+1], layout.edges[b+2]
		for bin := range bins {
			at := layout.axis(float64(bin) * Rate / float64(layout.fftSize))
			if at <= left {
				band.first = bin + 1
			} else if at < right {
				height := min((at-left)/(centre-left), (right-at)/(right-centre))
				band.weights = append(band.weights, height*layout.peak(right-left))
			}
		}
	}
	bank.work.New = func() any {
		return &melWork{fourier.NewFFT(layout.fftSize), make([]float64, layout.fftSize), make([]complex128, bins)}
	}
	return bank
}

func (m *melBank) energies(frame *[frameLength]float64) (energies [Bands]float64) {
	work := m.work.Get().(*melWork)
	defer m.work.Put(work)
	for i, sample := range frame {
		work.padded[i] = sample * m.window[i]
	}
	spectrum := work.fft.Coefficients(work.spectrum, work.padded)
	for b, band := range m.bands {
		for i, weight := range band.weights {
			bin := spectrum[band.first+i]
			energies[b] += weight * (real(bin)*real(bin) + imag(bin)*imag(bin))
		}
	}
	return energies
}

func hann(i, period float64) float64 { return 0.5 - 0.5*math.Cos(2*math.Pi*i/period) }
