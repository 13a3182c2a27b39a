//go:build !cgo

package onnx

import "github.com/sotto/sotto/internal/model"

// LoadHalves fails in a build without cgo.
func LoadHalves(*model.Library, model.File, Options, string) (first, second *Session, err error) {
	return nil, nil, errNoCgo
}
