//go:build !cgo

package device

import "fmt"

var errNoCgo = fmt.Errorf("%w: this sotto was built without cgo; build it with a C compiler for sound", ErrAbsent)

// List returns an error: sound needs cgo.
func List() ([]Info, error) { return nil, errNoCgo }

func start(config streamConfig) (handle, error) {
	return handle{}, fmt.Errorf("%s %w", config.kind, errNoCgo)
}
