//go:build cgo

package onnx

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/sotto/sotto/internal/model"
)

// A Session is a loaded model. It is safe for concurrent use.
type Session struct {
	*loaded
	until context.Context // nil lets every run finish
}

type loaded struct {
	name    string
	outputs int

	mu      sync.RWMutex // lets Close wait for runs under way
	session *graph
}

// Load reads a model. It refuses a file that is damaged or has other tensors than expected.
func Load(lib *model.Library, f model.File, want Options) (*Session, error) {
	path, err := lib.Path(f)
	if err != nil {
		return nil, err
	}
	if err := start(lib); err != nil {
		return nil, err
	}
	inputs, outputs, err := tensorNames(path)
	if err != nil {
		return nil, damaged(path, err)
	}
	if want.Inputs == nil {
		want.Inputs = inputs
	}
	if want.Outputs == nil {
		want.Outputs = outputs
	}
	if err := match(want, inputs, outputs); err != nil {
		return nil, fmt.Errorf("%s is not the expected %s model: %w", path, f.Job, err)
	}
	session, err := open(lib, f, path, want)
	if err != nil {
		return nil, err
	}
	return &Session{loaded: &loaded{name: f.Name, outputs: len(want.Outputs), session: session}}, nil
}

func damaged(path string, cause error) error {
	reason, _, _ := strings.Cut(cause.Error(), "\n")
	return fmt.Errorf("%s is %w or not an ONNX model: replace it (%s)", path, model.ErrDamaged, reason)
}

func match(want Options, inputs, outputs []string) error {
	for _, check := range []struct {
		these, among []string
		complaint    string
	}{
		{want.Inputs, inputs, "it has no input %q"},
		{inputs, want.Inputs, "it needs another input, %q"},
		{want.Outputs, outputs, "it has no output %q"},
	} {
		for _, name := range check.these {
			if !slices.Contains(check.among, name) {
				return fmt.Errorf(check.complaint, name)
			}
		}
	}
	return nil
}

// Run feeds the inputs to the model and returns its outputs, both in the order of Options.
func (s *Session) Run(inputs ...Tensor) ([]Tensor, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.session == nil {
		return nil, fmt.Errorf("%s is closed", s.name)
	}
	defer working()()
	values := make([]ort.Value, len(inputs)+s.outputs)
	defer func() {
		for _, value := range values {
			if value != nil {
				_ = value.Destroy()
			}
		}
	}()
	for i, input := range inputs {
		value, err := input.value()
		if err != nil {
			return nil, fmt.Errorf("%s: input %d: %w", s.name, i, err)
		}
		values[i] = value
	}
	if err := s.run(values[:len(inputs)], values[len(inputs):]); err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	outputs := make([]Tensor, s.outputs)
	for i, value := range values[len(inputs):] {
		floats, ok := value.(*ort.Tensor[float32])
		if !ok {
			return nil, fmt.Errorf("%s: output %d does not hold floats", s.name, i)
		}
		outputs[i] = Tensor{floats.GetData(), floats.GetShape()}
	}
	return outputs, nil
}

// Until returns the same model, whose runs give up part way once ctx is done.
// Work that nobody waits for any more would take the processor from work that somebody does.
func (s *Session) Until(ctx context.Context) *Session { return &Session{s.loaded, ctx} }

func (s *Session) run(inputs, outputs []ort.Value) error {
	if s.until == nil || s.until.Done() == nil {
		return s.session.Run(inputs, outputs)
	}
	if err := s.until.Err(); err != nil {
		return err
	}
	options, err := ort.NewRunOptions()
	if err != nil {
		return err
	}
	defer func() { _ = options.Destroy() }()
	told := make(chan struct{})
	stop := context.AfterFunc(s.until, func() {
		_ = options.Terminate() // if it fails, the run only finishes
		close(told)
	})
	if err = s.session.RunWithOptions(inputs, outputs, options); !stop() {
		<-told
		return errors.Join(s.until.Err(), err)
	}
	return err
}

// Close frees the model, once runs under way have ended.
func (s *Session) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != nil {
		s.session.free()
		s.session = nil
	}
}

func (t Tensor) value() (ort.Value, error) {
	switch data := t.data.(type) {
	case []float32:
		return wrap(data, t.shape)
	case []int64:
		return wrap(data, t.shape)
	case []bool:
		return wrap(data, t.shape)
	default:
		return nil, errors.New("the tensor is empty")
	}
}

func wrap[T ort.TensorData](data []T, shape []int64) (ort.Value, error) {
	if len(shape) == 0 && len(data) == 1 {
		return ort.NewScalar(data[0])
	}
	return ort.NewTensor(shape, data)
}
