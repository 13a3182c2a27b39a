//go:build !cgo

package onnx

import (
	"context"
	"errors"

	"github.com/sotto/sotto/internal/model"
)

var errNoCgo = errors.New("this build cannot run models: build with CGO_ENABLED=1 and a C compiler")

// A Session is a loaded model, of which this build has none.
type Session struct{}

// Load fails in a build without cgo.
func Load(*model.Library, model.File, Options) (*Session, error) { return nil, errNoCgo }

// Run fails in a build without cgo.
func (*Session) Run(...Tensor) ([]Tensor, error) { return nil, errNoCgo }

// Until has nothing to give up in a build without cgo.
func (s *Session) Until(context.Context) *Session { return s }

// Close has nothing to free in a build without cgo.
func (*Session) Close() {}

// Expect has nothing to prepare in a build without cgo.
func Expect() {}
