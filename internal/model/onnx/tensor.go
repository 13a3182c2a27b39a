// Package onnx runs model files with ONNX Runtime, in this process.
// Built without cgo, it loads nothing and says why.
package onnx

// Options describe what the caller expects of a model, and how to run it.
type Options struct {
	Threads int      // threads for one run; 0 means 1
	Inputs  []string // all of the graph's inputs, in the order Run takes them; nil means the graph's order
	Outputs []string // the outputs wanted, in the order Run returns them; nil means all

	// Packed multiplies by 8-bit weights as they are, where the graph would turn them into floats on every run.
	Packed bool

	part string // names the stretch of the graph between Inputs and Outputs, if that is not all of it
}

// A Tensor is a Go slice with a shape. Making one copies nothing, so an output
// can be the next run's input. One with no shape is a scalar.
type Tensor struct {
	data  any
	shape []int64
}

// Floats wraps data as a tensor.
func Floats(data []float32, shape ...int) Tensor { return Tensor{data, widen(shape)} }

// Int64s wraps data as a tensor.
func Int64s(data []int64, shape ...int) Tensor { return Tensor{data, widen(shape)} }

// Bools wraps data as a tensor.
func Bools(data []bool, shape ...int) Tensor { return Tensor{data, widen(shape)} }

// Floats returns the tensor's own values, or nil if they are of another type.
func (t Tensor) Floats() []float32 {
	data, _ := t.data.([]float32)
	return data
}

// Shape returns the size of each dimension.
func (t Tensor) Shape() []int {
	shape := make([]int, len(t.shape))
	for i, size := range t.shape {
		shape[i] = int(size)
	}
	return shape
}

func widen(shape []int) []int64 {
	wide := make([]int64, len(shape))
	for i, size := range shape {
		wide[i] = int64(size)
	}
	return wide
}
